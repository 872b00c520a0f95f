package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The number of ranks and how their JVMs start, on any transport, as a picocli mixin. */
public final class RankOptions {
  @Option(
      names = {"-n", "--ranks"},
      required = true,
      paramLabel = "N",
      description = "The number of ranks.")
  private int count;

  @Mixin private JvmFlags jvm = new JvmFlags();

  @Option(names = "--label", description = "Start each output line with its rank.")
  private boolean label;

  public int count() {
    return count;
  }

  /** The job with these options, and then the JVM options that the command adds. */
  public JobSpec addTo(JobSpec job, List<String> added) {
    return jvm.addTo(job, added).withLabels(label);
  }
}
