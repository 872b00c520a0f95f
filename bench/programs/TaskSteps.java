import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.Tutti;

/** Rank 0 deals out tasks of three types and any length, and takes the answers as they come. */
public final class TaskSteps {
  private static final int INTS = 0;
  private static final int BYTES = 1;
  private static final int FLOATS = 2;
  private static final int MOST = 512;
  private static final int TASKS = 2;

  private final Communicator comm;
  private final int[] ints = new int[MOST];
  private final byte[] bytes = new byte[MOST];
  private final float[] floats = new float[MOST];
  private final Span[] byTag = {Span.of(ints), Span.of(bytes), Span.of(floats)};
  private final long[] answer = new long[1];

  private TaskSteps(Communicator comm) {
    this.comm = comm;
  }

  public static void main(String[] args) {
    int steps = Integer.parseInt(args[0]);
    Tutti.run(comm -> new TaskSteps(comm).run(steps));
  }

  private void run(int steps) {
    long[] totals = new long[4];
    long checksum = 0;
    Timeline timeline = new Timeline(comm, steps);
    for (int step = 1; step <= steps; step++) {
      int seed = comm.broadcast(comm.rank() == 0 ? step % 1009 : 0, 0);
      long done = comm.rank() == 0 ? deal(seed) : serve();
      totals[0] = done;
      totals[1] = seed;
      Request summing = comm.allreduceAsync(Span.of(totals), Op.SUM);
      int local = seed;
      for (int i = 0; i < 64; i++) {
        local = (local * 31 + i) & 0xffff;
      }
      summing.await();
      checksum += totals[0] + totals[1];
      checksum += (long) comm.reduce((double) local + comm.rank(), Op.MAX, 0).orElse(0);
      timeline.passed(step);
    }
    timeline.print(checksum);
  }

  private long deal(int seed) {
    long sum = 0;
    for (int task = 0; task < TASKS; task++) {
      for (int worker = 1; worker < comm.size(); worker++) {
        int tag = (seed + task + worker) % 3;
        int last = (seed * 37 + task * 101 + worker * 13) % MOST;
        switch (tag) {
          case INTS -> ints[last] = seed;
          case BYTES -> bytes[last] = (byte) (seed % 128);
          case FLOATS -> floats[last] = seed;
        }
        comm.send(byTag[tag].slice(0, last + 1), worker, tag);
      }
      for (int worker = 1; worker < comm.size(); worker++) {
        Status status = comm.receive(Span.of(answer), ANY_SOURCE, ANY_TAG);
        sum += answer[0] * status.source() + status.tag();
      }
    }
    return sum;
  }

  private long serve() {
    long elements = 0;
    for (int task = 0; task < TASKS; task++) {
      Status status = comm.probe(ANY_SOURCE, ANY_TAG);
      int count = (int) status.count();
      comm.receive(byTag[status.tag()].slice(0, count), status.source(), status.tag());
      answer[0] =
          switch (status.tag()) {
            case INTS -> ints[count - 1];
            case BYTES -> bytes[count - 1];
            default -> (long) floats[count - 1];
          };
      comm.send(Span.of(answer), status.source(), status.tag());
      elements += count;
    }
    return elements;
  }
}
