package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import picocli.CommandLine.Option;

/** {@code --restarts}, as a picocli mixin. */
public final class RestartOption {
  @Option(
      names = "--restarts",
      paramLabel = "N",
      description = "Start a failed job again, at most N times. The default is 0.")
  private int restarts;

  public JobSpec addTo(JobSpec job) {
    return job.withRestarts(restarts);
  }
}
