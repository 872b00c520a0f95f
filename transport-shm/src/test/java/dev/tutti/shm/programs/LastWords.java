package dev.tutti.shm.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.launcher.LaunchedRank;
import dev.tutti.sharedmemory.control.ControlFile;
import java.lang.foreign.Arena;

/** Rank 0 joins the job only after rank 1 has sent it a message and exited. */
public final class LastWords {
  private LastWords() {}

  public static void main(String[] args) throws Exception {
    LaunchedRank self = LaunchedRank.ofThisProcess().orElseThrow();
    if (self.rank() == 1) {
      Tutti.run(comm -> comm.send(Span.of("farewell".getBytes(UTF_8)), 0, 0));
      return;
    }
    ControlFile control = ControlFile.open(self.directory(), self.size(), Arena.global());
    while (!control.hasExited(1)) {
      Thread.sleep(10);
    }
    Tutti.run(comm -> comm.printOnce(new String(comm.receive(1, 0).data().toByteArray(), UTF_8)));
  }
}
