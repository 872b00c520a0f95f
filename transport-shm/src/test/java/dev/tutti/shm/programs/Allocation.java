package dev.tutti.shm.programs;

import com.sun.management.ThreadMXBean;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.lang.management.ManagementFactory;

/** Prints the most bytes that a warm rank allocates per round trip, for three message sizes. */
public final class Allocation {
  private static final int TRIPS = 1000;
  private static final int MOST_BATCHES = 100;

  private Allocation() {}

  public static void main(String[] args) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Tutti.run(comm -> {
      for (int bytes : new int[] {8, 1000, 40_000}) {
        Span data = Span.of(new byte[bytes]);
        // Early batches also pay for making channels and linking code.
        long perTrip = Long.MAX_VALUE;
        for (int batch = 0; batch < MOST_BATCHES && perTrip > 0; batch++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          pingPong(comm, data);
          long allocated = threads.getCurrentThreadAllocatedBytes() - before;
          perTrip = comm.allreduce(allocated / TRIPS, Op.MAX);
        }
        comm.printOnce(bytes + " B: " + perTrip);
      }
    });
  }

  private static void pingPong(Communicator comm, Span data) {
    for (int trip = 0; trip < TRIPS; trip++) {
      if (comm.isRoot()) {
        comm.send(data, 1, 0);
        comm.receive(data, 1, 0);
      } else {
        comm.receive(data, 0, 0);
        comm.send(data, 0, 0);
      }
    }
  }
}
