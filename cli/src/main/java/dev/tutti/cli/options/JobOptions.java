package dev.tutti.cli.options;

import dev.tutti.launcher.Debugger;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that launches a job on a chosen transport, as a picocli mixin. */
public final class JobOptions {
  public static final String DEFAULT_TRANSPORT = "shm";

  @Mixin private RankOptions ranks = new RankOptions();

  @Option(
      names = {"-t", "--transport"},
      paramLabel = "NAME",
      description = "sim, shm, chronicle or mpi. The default is shm.")
  private String transport = DEFAULT_TRANSPORT;

  @Option(
      names = "--checked",
      description = "Check that the ranks agree on each collective, as sim always does.")
  private boolean checked;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "End the job after a time such as 90, 1.5s or 10m, and show each rank's call.")
  private @Nullable String timeout;

  @Option(
      names = "--grace",
      paramLabel = "TIME",
      description = "How long shutdown hooks may run after SIGTERM or Ctrl-C. The default is 10s.")
  private @Nullable String grace;

  @Option(
      names = "--debug-rank",
      paramLabel = "R",
      description = "Make rank R wait for a debugger on a loopback port, which it prints.")
  private @Nullable Integer debugRank;

  @Option(
      names = "--debug-port",
      paramLabel = "PORT",
      description = "The port for --debug-rank. The default is any free one.")
  private @Nullable Integer debugPort;

  @Mixin private ProfileFlags profile = new ProfileFlags();
  @Mixin private SimFlags sim = new SimFlags();

  @Mixin private MpiFlags mpi = new MpiFlags();

  /** The job that runs a user's main class or source file. */
  public JobSpec job(String program) {
    return configured(Installation.job(ranks.count(), transport, program));
  }

  /** The job that runs a program that comes with Tutti. */
  public JobSpec job(Class<?> program, Class<?>... needed) {
    return configured(Installation.job(ranks.count(), transport, program, needed));
  }

  private JobSpec configured(JobSpec job) {
    List<String> options = new ArrayList<>();
    if (checked) {
      options.add("-Dtutti.checked=true");
    }
    options.addAll(profile.jvmOptions(job));
    options.addAll(sim.jvmOptions(job));
    return mpi.addTo(ranks.addTo(debugged(timed(job)), options));
  }

  private JobSpec timed(JobSpec job) {
    JobSpec limited = timeout == null ? job : job.withTimeout(Times.parse("--timeout", timeout));
    return grace == null ? limited : limited.withGrace(Times.parse("--grace", grace));
  }

  private JobSpec debugged(JobSpec job) {
    if (debugRank != null) {
      return job.withDebugger(new Debugger(debugRank, debugPort == null ? 0 : debugPort));
    }
    if (debugPort != null) {
      throw new LaunchException("--debug-port needs --debug-rank");
    }
    return job;
  }
}
