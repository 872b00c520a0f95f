package dev.tutti.cli;

import dev.tutti.TuttiException;
import dev.tutti.cli.gpu.DeviceWorker;
import dev.tutti.cli.gpu.PathCounts;
import dev.tutti.cli.options.Installation;
import dev.tutti.cli.options.MpiFlags;
import dev.tutti.cli.options.RankOptions;
import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.engine.EngineSettings;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import dev.tutti.testing.conformance.Conformance;
import dev.tutti.testing.conformance.Counterexample;
import dev.tutti.testing.conformance.Target;
import dev.tutti.testing.conformance.Worker;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "conform",
    description = "Holds a transport to a sequential model, with programs of 1 to N ranks.")
final class ConformCommand implements Callable<Integer> {
  private enum Memory {
    HOST,
    DEVICE
  }

  @Mixin private RankOptions ranks = new RankOptions();

  @Option(
      names = {"-t", "--transport"},
      paramLabel = "NAME",
      description = "The transport to check. The default is shm.")
  private String transportName = "shm";

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The seed of the first program. The default is a fresh one.")
  private long seed = new SplittableRandom().nextLong(1L << 40);

  @Option(
      names = "--cases",
      paramLabel = "K",
      description = "How many programs. The default is 300.")
  private int cases = Conformance.DEFAULT_CASES;

  @Option(
      names = "--limit",
      paramLabel = "SECONDS",
      description = "When a program counts as hung. The default is 30.")
  private int limitSeconds = (int) Conformance.DEFAULT_LIMIT.toSeconds();

  @Option(
      names = "--memory",
      paramLabel = "KIND",
      description = "host (the default), or device: most spans are in GPU memory.")
  private Memory memory = Memory.HOST;

  @Mixin private MpiFlags mpi = new MpiFlags();

  @Override
  public Integer call() {
    String transport = transportName.strip().toLowerCase(Locale.ROOT);
    Class<?> worker = memory == Memory.DEVICE ? DeviceWorker.class : Worker.class;
    JobSpec plain = Installation.job(ranks.count(), transport, worker, Worker.class);
    JobSpec job = mpi.addTo(ranks.addTo(plain, List.of()));
    Conformance suite = suite(job);
    if (memory == Memory.DEVICE) {
      Gpus.require();
    }
    System.out.println(
        "Checking %s with %s program%s of 1 to %s ranks, from seed %s."
            .formatted(transport, cases, cases == 1 ? "" : "s", job.ranks(), seed));
    PathCounts paths = new PathCounts();
    boolean simulated = transport.equals(SimLauncher.NAME);
    Target target = simulated ? simulator(job) : Target.processes(job, paths::take);
    try {
      int status = check(suite, target, ProgressBar.onConsole(cases), System.out);
      if (memory == Memory.DEVICE) {
        System.out.println(
            simulated
                ? "The simulator carried every message itself, so no other path was checked."
                : paths);
      }
      return status;
    } catch (TuttiException e) {
      System.err.println("tutti: " + e.getMessage());
      return 1;
    } catch (CancellationException _) {
      return Launcher.CANCELLED;
    }
  }

  /** Returns the exit status. Only ranks that also end cleanly have passed. */
  static int check(Conformance suite, Target target, ProgressBar bar, PrintStream out) {
    try (target) {
      Optional<Counterexample> found;
      try (bar) {
        found = suite.search(target, bar::show);
      }
      if (found.isPresent()) {
        long seed = found.get().original().seed();
        out.println(found.get());
        out.println("\nTo repeat it, use the same options with --seed " + seed + " --cases 1");
        return 1;
      }
    }
    out.println("PASSED: every program agrees with the model, bit for bit.");
    return 0;
  }

  private Target simulator(JobSpec job) {
    if (memory == Memory.HOST) {
      return Target.simulator();
    }
    // These ranks run in this JVM.
    job.settings().entrySet().stream()
        .filter(setting -> setting.getKey().startsWith("tutti.gpu."))
        .forEach(setting -> System.setProperty(setting.getKey(), setting.getValue()));
    return Target.simulator(DeviceWorker::run);
  }

  private Conformance suite(JobSpec job) {
    Map<String, String> fixed = new HashMap<>(job.settings());
    fixed.keySet().retainAll(EngineSettings.NAMES);
    try {
      return Conformance.upTo(job.ranks())
          .cases(cases)
          .seed(seed)
          .limit(Duration.ofSeconds(limitSeconds))
          .fixing(fixed);
    } catch (IllegalArgumentException | TuttiException e) {
      throw new LaunchException(String.valueOf(e.getMessage()), e);
    }
  }
}
