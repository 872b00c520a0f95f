package dev.tutti.mpi.programs;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.Arrays;
import java.util.Random;

/** Floating-point reductions whose bits depend on the order of the additions. */
public final class Sums {
  private Sums() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      System.out.println(comm.rank() + " of " + comm.size() + " on " + comm.hostName());
      comm.printOnce(digest(comm));
    });
  }

  /** The same on all ranks. */
  public static String digest(Communicator comm) {
    long digest = 0;
    for (int length : new int[] {3, 500_000}) {
      double[] values =
          new Random(comm.rank()).doubles(length).map(x -> StrictMath.pow(x, 9)).toArray();
      comm.scan(Span.of(values), Op.SUM);
      comm.allreduce(Span.of(values), Op.SUM);
      digest = 31 * digest + Arrays.hashCode(values);
    }
    return "digest " + Arrays.toString(comm.allgather(Span.of(new long[] {digest})).toLongArray());
  }
}
