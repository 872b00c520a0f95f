package dev.tutti.cli.options;

import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.simulator.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only transport {@code sim} has, as a picocli mixin. */
public final class SimFlags {
  @Option(names = "--seed", paramLabel = "S", description = "For sim: the seed of the schedule.")
  private @Nullable Long seed;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "For sim: draw the run as a web page, or for Perfetto if FILE ends in .json.")
  private @Nullable Path trace;

  @Option(
      names = "--network",
      paramLabel = "DESCRIPTION",
      description = "For sim: predict the run time on a network such as latency=2us,bandwidth=8g.")
  private @Nullable String network;

  public List<String> jvmOptions(JobSpec job) {
    List<String> options = new ArrayList<>();
    if (seed != null) {
      requireSim("--seed", job);
      options.add("-Dtutti.seed=" + seed);
    }
    if (network != null) {
      requireSim("--network", job);
      try {
        var _ = Network.parse(network);
      } catch (IllegalArgumentException e) {
        throw new LaunchException("" + e.getMessage(), e);
      }
      options.add("-Dtutti.network=" + network);
    }
    if (trace != null) {
      requireSim("--trace", job);
      options.add("-Dtutti.trace=" + OutputFile.checked("--trace", trace, job));
    }
    return options;
  }

  private static void requireSim(String option, JobSpec job) {
    if (!job.transport().strip().equalsIgnoreCase(SimLauncher.NAME)) {
      throw new LaunchException(option + " needs -t sim, but the transport is " + job.transport());
    }
  }
}
