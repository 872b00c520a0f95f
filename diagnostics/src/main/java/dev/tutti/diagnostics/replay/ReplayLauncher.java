package dev.tutti.diagnostics.replay;

import dev.tutti.launcher.Command;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.TransportLauncher;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts one JVM that replays a rank. The program is the job's: nothing in a journal is run. */
public record ReplayLauncher(Path journal, int rank, boolean allowsOtherData)
    implements TransportLauncher {
  /** The name of the provider that answers from a journal. */
  public static final String NAME = "replay";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Launch prepare(Job prepared) {
    return new Launch() {
      @Override
      public List<Command> commands(Job job) {
        List<String> arguments =
            new ArrayList<>(
                List.of(
                    "" + journal.toAbsolutePath(),
                    "" + rank,
                    "" + allowsOtherData,
                    job.mainClass()));
        arguments.addAll(job.spec().arguments());
        List<String> line =
            job.javaCommand(
                List.of("--enable-native-access=ALL-UNNAMED"),
                job.classPath(),
                ReplayMain.class.getName(),
                arguments);
        return List.of(Command.ofAllRanks(line, Duration.ZERO));
      }
    };
  }
}
