package dev.tutti.cli;

import dev.tutti.cli.training.CompileCommands;
import dev.tutti.cli.training.TrainingRank;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import dev.tutti.launcher.process.RankCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs small jobs while the JVM records what they load, for the caches of {@code
 * scripts/lib/cache.sh}. It has this JVM's recorded by the script, and rank 0's by the launcher.
 */
public final class CacheTraining {
  private static final String RECORD = "tutti.rank.cache.output";
  private static final String SOURCE =
      """
      import dev.tutti.*;

      void main() {
        Tutti.run(comm -> comm.printOnce("ranks: " + comm.size()));
      }
      """;

  private CacheTraining() {}

  /** Takes the folder for the ranks' cache. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    run("1", Files.writeString(folder.resolve("Source.java"), SOURCE).toString());
    Main.commandLine().parseArgs("run", "-n", "2", "--label", "Program");
    List<Path> library =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(Path::of)
            .toList();
    Files.write(folder.resolve(RankCache.COMPILE_COMMANDS), CompileCommands.of(library));
    System.setProperty(RECORD, folder.resolve("rank.aot").toString());
    run("" + TrainingRank.RANKS, TrainingRank.class.getName());
  }

  private static void run(String ranks, String program) {
    // A cache serves the class paths that start with its own, so this adds nothing to the
    // library's.
    JobSpec job = Start.plainRun(List.of("run", "-n", ranks, "-cp", "", program)).orElseThrow();
    if (Launcher.onConsole().run(job) != 0) {
      System.exit(1);
    }
  }
}
