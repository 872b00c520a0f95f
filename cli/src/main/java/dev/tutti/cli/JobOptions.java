package dev.tutti.cli;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that launches a job, as a picocli mixin. */
final class JobOptions {
  @Option(
      names = {"-n", "--ranks"},
      required = true,
      paramLabel = "N",
      description = "The number of ranks.")
  private int ranks;

  @Option(
      names = {"-t", "--transport"},
      paramLabel = "NAME",
      description = "sim, shm, chronicle or mpi. The default is shm.")
  private String transport = "shm";

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      description = "An option for the ranks' JVMs, such as -J-Xmx2g.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A system property for the ranks.")
  private List<String> properties = new ArrayList<>();

  @Option(
      names = "--checked",
      description = "Check that the ranks agree on each collective, as sim always does.")
  private boolean checked;

  @Option(names = "--label", description = "Start each output line with its rank.")
  private boolean label;

  @Option(names = "--seed", paramLabel = "S", description = "The seed of the schedule, for sim.")
  private @Nullable Long seed;

  @Mixin private MpiFlags mpi = new MpiFlags();

  /** The job that runs a user's main class or source file. */
  JobSpec job(String program) {
    return configured(Installation.job(ranks, transport, program));
  }

  /** The job that runs a program that comes with Tutti. */
  JobSpec job(Class<?> program) {
    return configured(Installation.job(ranks, transport, program));
  }

  private JobSpec configured(JobSpec job) {
    List<String> options = new ArrayList<>();
    for (String option : jvmOptions) {
      // The JVM would take any other word for the main class.
      if (!option.startsWith("-")) {
        throw new LaunchException(
            "-J takes one JVM option, such as -J-Xmx2g or -J--add-modules=M, not '" + option + "'");
      }
      options.add(option);
    }
    for (String property : properties) {
      if (property.isEmpty() || property.startsWith("=")) {
        throw new LaunchException("-D takes KEY=VALUE, not '" + property + "'");
      }
      options.add("-D" + property);
    }
    if (checked) {
      options.add("-Dtutti.checked=true");
    }
    if (seed != null) {
      if (!transport.strip().equalsIgnoreCase(SimLauncher.NAME)) {
        throw new LaunchException("--seed needs -t sim, but the transport is " + transport);
      }
      options.add("-Dtutti.seed=" + seed);
    }
    return mpi.addTo(job.withJvmOptions(options).withLabels(label));
  }
}
