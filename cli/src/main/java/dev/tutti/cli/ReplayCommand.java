package dev.tutti.cli;

import dev.tutti.cli.options.Installation;
import dev.tutti.cli.options.JournalFolder;
import dev.tutti.cli.options.JvmFlags;
import dev.tutti.cli.options.ProgramOptions;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.replay.ReplayLauncher;
import dev.tutti.examples.Example;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.io.File;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Runs one rank of a recorded job alone, and answers its calls from the journal.",
    customSynopsis = "tutti replay DIR --rank R [options] PROGRAM [ARGUMENT...]",
    preprocessor = JournalFolder.FirstWord.class)
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Mixin private JournalFolder folder = new JournalFolder();

  @Option(names = "--rank", required = true, paramLabel = "R", description = "The rank to replay.")
  private int rank;

  @Option(
      names = "--allow-other-data",
      description = "Go on where the rank sends other data than it did, such as a stack trace.")
  private boolean allowsOtherData;

  @Mixin private JvmFlags jvm = new JvmFlags();

  @Mixin private ProgramOptions program = new ProgramOptions();

  @Override
  public Integer call() {
    Journal journal = folder.open(command.commandLine().getErr());
    if (rank < 0 || rank >= journal.ranks()) {
      throw new LaunchException(
          "--rank is %d, but the journal has ranks 0..%d".formatted(rank, journal.ranks() - 1));
    }
    journal
        .rank(rank)
        .orElseThrow(() ->
            new LaunchException(
                "%s has no file of rank %d: that rank never opened Tutti, or ran on another host"
                    .formatted(folder.path(), rank)))
        .entries()
        .close();
    return Launcher.onConsole()
        .run(jvm.addTo(job(), List.of()), new ReplayLauncher(folder.path(), rank, allowsOtherData));
  }

  /** An example is found by its class's name, unless the class path has another release's. */
  private JobSpec job() {
    JobSpec job = program.addTo(Installation.job(1, ReplayLauncher.NAME, program.name()));
    for (Example example : Example.ALL) {
      if (example.mainClass().getName().equals(program.name())) {
        JobSpec own = Installation.job(1, ReplayLauncher.NAME, example.mainClass());
        return job.withClassPath(job.classPath() + File.pathSeparator + own.classPath());
      }
    }
    return job;
  }
}
