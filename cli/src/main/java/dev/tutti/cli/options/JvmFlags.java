package dev.tutti.cli.options;

import dev.tutti.TuttiException;
import dev.tutti.engine.EngineSettings;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** How the JVMs of a job start, as a picocli mixin. */
public final class JvmFlags {
  @Option(
      names = "-J",
      paramLabel = "OPTION",
      description = "An option for the ranks' JVMs, such as -J-Xmx2g.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A system property for the ranks.")
  private List<String> properties = new ArrayList<>();

  /** The job with these options, and then the JVM options that the command adds. */
  public JobSpec addTo(JobSpec job, List<String> added) {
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
    options.addAll(added);
    JobSpec result = job.withJvmOptions(options);
    checkEngineSettings(result.settings());
    return result;
  }

  // Only the engine knows its algorithms, and a typo should be reported once and not by each rank.
  private static void checkEngineSettings(Map<String, String> settings) {
    Map<String, String> own = new HashMap<>(settings);
    own.keySet().retainAll(EngineSettings.NAMES);
    try {
      var _ = EngineSettings.of(own);
    } catch (TuttiException e) {
      throw new LaunchException(String.valueOf(e.getMessage()), e);
    }
  }
}
