import dev.tutti.Communicator;
import dev.tutti.Op;
import java.lang.management.ManagementFactory;

/** A program's elapsed time after 1, 2, 5, 10, 20... steps. Its twin is timeline.h. */
final class Timeline {
  private final Communicator comm;
  private final int lastStep;
  private final int[] steps = new int[32];
  private final long[] nanos = new long[32];
  private final long start;
  private int marks;
  private long next = 1;

  /** Starts the clock once all ranks are here. */
  Timeline(Communicator comm, int lastStep) {
    this.comm = comm;
    this.lastStep = lastStep;
    comm.barrier();
    start = System.nanoTime();
  }

  void passed(int step) {
    if (step == next || step == lastStep) {
      nanos[marks] = System.nanoTime() - start;
      steps[marks] = step;
      next = marks++ % 3 == 1 ? next / 2 * 5 : next * 2;
    }
  }

  /** Prints rank 0's times and the highest JIT time in nanoseconds, and the checksums' sum. */
  void print(long checksum) {
    long total = comm.allreduce(checksum, Op.SUM);
    // Loading java.management is no part of the program, so scripts/compare takes this overhead off
    // the wall time.
    long before = System.nanoTime();
    long jit = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    jit = comm.allreduce(jit, Op.MAX);
    long overhead = System.nanoTime() - before;
    // Concatenation would bootstrap method handles, which the job's wall time would show.
    StringBuilder text = new StringBuilder();
    text.append("jit ").append(jit * 1_000_000).append("\noverhead ").append(overhead).append('\n');
    for (int i = 0; i < marks; i++) {
      text.append("step ").append(steps[i]).append(' ').append(nanos[i]).append('\n');
    }
    comm.printOnce(text.append("checksum ").append(total).toString());
  }
}
