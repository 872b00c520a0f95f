import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;

/** Particles that move between ranks in numbers that change each step, and are numbered anew. */
public final class ParticleSteps {
  private static final int FIELDS = 6;
  private static final int MOST = 128;

  public static void main(String[] args) {
    int steps = Integer.parseInt(args[0]);
    Tutti.run(comm -> run(comm, steps));
  }

  private static void run(Communicator comm, int steps) {
    int rank = comm.rank();
    int size = comm.size();
    double[] leaving = new double[size * MOST * FIELDS];
    double[] arriving = new double[size * MOST * FIELDS];
    int[] sendCounts = new int[size];
    int[] receiveCounts = new int[size];
    int[] loads = new int[2 * size];
    long checksum = 0;
    Timeline timeline = new Timeline(comm, steps);
    for (int step = 1; step <= steps; step++) {
      int sent = 0;
      for (int to = 0; to < size; to++) {
        sendCounts[to] = FIELDS * ((step % MOST * 37 + rank * 13 + to * 29) % MOST);
        sent += sendCounts[to];
      }
      for (int i = 0; i < sent; i += FIELDS) {
        leaving[i] = step + i;
      }
      comm.alltoall(Span.of(sendCounts), Span.of(receiveCounts));
      comm.alltoallv(
          Blocks.of(Span.of(leaving), sendCounts), Blocks.of(Span.of(arriving), receiveCounts));
      int received = 0;
      for (int count : receiveCounts) {
        received += count;
      }
      for (int i = 0; i < received; i += FIELDS) {
        checksum += (long) arriving[i];
      }
      checksum += comm.exclusiveScan((long) received / FIELDS, Op.SUM);
      if (step % 10 == 0) {
        comm.allgather(Span.of(new int[] {sent, received}), Span.of(loads));
        checksum += loads[step / 10 % loads.length];
      }
      timeline.passed(step);
    }
    timeline.print(checksum);
  }
}
