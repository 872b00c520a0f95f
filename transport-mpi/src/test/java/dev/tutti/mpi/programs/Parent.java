package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Tutti;
import java.util.List;

/** Says what job it is in. Rank 0 runs any further arguments as a command, "before" or "during". */
public final class Parent {
  private Parent() {}

  public static void main(String[] args) throws Exception {
    runIf("before", args);
    Tutti.run(comm -> {
      System.out.println(comm.rank() + " of " + comm.size() + " on " + comm.transport().name());
      if (comm.rank() == 0) {
        runIf("during", args);
      }
    });
  }

  private static void runIf(String when, String[] args) throws Exception {
    if (args.length > 0 && args[0].equals(when)) {
      List<String> command = List.of(args).subList(1, args.length);
      assertThat(new ProcessBuilder(command).inheritIO().start().waitFor()).isZero();
    }
  }
}
