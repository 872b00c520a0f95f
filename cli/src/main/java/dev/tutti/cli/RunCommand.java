package dev.tutti.cli;

import dev.tutti.cli.options.JobOptions;
import dev.tutti.cli.options.JournalOption;
import dev.tutti.cli.options.ProgramOptions;
import dev.tutti.cli.options.RestartOption;
import dev.tutti.launcher.JobSpec;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Runs a main class, a single .java file or a jar on N ranks.")
final class RunCommand implements Callable<Integer> {
  @Mixin private JobOptions options = new JobOptions();

  @Mixin private JournalOption journal = new JournalOption();
  @Mixin private RestartOption restarts = new RestartOption();

  @Mixin private ProgramOptions program = new ProgramOptions();

  @Override
  public Integer call() {
    return journal.run(job());
  }

  JobSpec job() {
    return program.addTo(restarts.addTo(options.job(program.name())));
  }
}
