package dev.tutti.shm.programs;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.launcher.LaunchedRank;

/** Rank 1 leaves in the way that {@code args[0]} names, while rank 0 waits for it. */
public final class Leaver {
  private Leaver() {}

  public static void main(String[] args) {
    if (args[0].equals("absent") && LaunchedRank.ofThisProcess().orElseThrow().rank() == 1) {
      return;
    }
    Tutti.run(comm -> {
      long[] pid = {ProcessHandle.current().pid()};
      if (comm.rank() == 1) {
        comm.send(Span.of(pid), 0, 0);
        leave(comm, args[0]);
        return;
      }
      comm.receive(Span.of(pid), 1, 0);
      if (args[0].equals("killed")) {
        ProcessHandle.of(pid[0]).orElseThrow().destroyForcibly();
      }
      comm.receive(Span.of(pid), 1, 0);
    });
  }

  private static void leave(Communicator comm, String way) {
    switch (way) {
      case "exit" -> System.exit(0);
      case "halt" -> Runtime.getRuntime().halt(0);
      case "abort" -> comm.abort(7, "enough");
      case "killed" -> comm.receive(0, 0);
      case "finished" -> {}
      default -> throw new IllegalArgumentException(way);
    }
  }
}
