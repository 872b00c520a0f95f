package dev.tutti.mpi.programs;

import dev.tutti.Tutti;
import java.util.List;

/** Prints its arguments once, and then long lines in pieces from all ranks at once. */
public final class Chatter {
  private Chatter() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      comm.printOnce(List.of(args).toString());
      comm.barrier();
      String half = Integer.toString(comm.rank()).repeat(5000);
      for (int line = 0; line < 200; line++) {
        System.out.print(half);
        System.out.flush();
        System.out.println(half);
      }
      System.out.print("no end");
    });
  }
}
