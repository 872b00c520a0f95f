package dev.tutti.launcher;

import dev.tutti.launcher.files.FailureFile;
import dev.tutti.launcher.files.JobDirectory;
import dev.tutti.launcher.files.JobOutcome;
import dev.tutti.launcher.files.RankProperties;
import dev.tutti.launcher.files.StaleJobs;
import dev.tutti.launcher.output.JobOutput;
import dev.tutti.launcher.process.JvmOptions;
import dev.tutti.launcher.program.MainProgram;
import dev.tutti.launcher.program.SourceFile;
import dev.tutti.launcher.supervise.Cancellation;
import dev.tutti.launcher.supervise.CleanUp;
import dev.tutti.launcher.supervise.Supervisor;
import dev.tutti.spi.KnownSettings;
import dev.tutti.spi.Spelling;
import dev.tutti.spi.Unstable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs jobs as processes. Any number of jobs can run at once in one JVM.
 *
 * {@snippet :
 * // Not run: com.example.Main stands for your program.
 * int status = Launcher.onConsole().run(JobSpec.of(4, "shm", "com.example.Main"));
 * }
 */
public final class Launcher {
  /** The status of a job that was ended early. It is what a shell gives for Ctrl-C. */
  public static final int CANCELLED = JobOutcome.CANCELLED_STATUS;

  private static final String DIRECTORY_SETTING = "tutti.dir";
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  private record Ending(int status, boolean isRestarting) {}

  /** Empty if rank 0 inherits this process's standard input. */
  private final Optional<InputStream> in;

  private final OutputStream out;
  private final OutputStream err;

  /** A launcher whose jobs use these streams. It never closes them. */
  public Launcher(InputStream in, OutputStream out, OutputStream err) {
    this(Optional.of(in), out, err);
  }

  private Launcher(Optional<InputStream> in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = out;
    this.err = err;
  }

  /** A launcher whose jobs use this process's standard streams. */
  public static Launcher onConsole() {
    return new Launcher(
        Optional.empty(),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err));
  }

  /** The names of the transports on the class path, sorted. */
  public static List<String> transports() {
    return installed().stream().map(TransportLauncher::name).sorted().toList();
  }

  /**
   * Runs the job to its end, and leaves no process or file behind. An interrupt ends the job at
   * once. If the JVM shuts down, the ranks first get their {@linkplain JobSpec#grace grace period}.
   *
   * @return 0, the status that a rank aborted with, {@link #CANCELLED}, or 1 for any other failure
   * @throws LaunchException if the job cannot start
   */
  public int run(JobSpec spec) {
    return run(spec, transportNamed(spec.transport()));
  }

  /** Like {@link #run(JobSpec)}, with a launcher that need not be installed. */
  @Unstable
  public int run(JobSpec spec, TransportLauncher transport) {
    return run(spec, transport, () -> {});
  }

  /** Like {@link #run(JobSpec)}, and tells of each process that it has started. */
  @Unstable
  public int runReporting(JobSpec spec, Runnable started) {
    return run(spec, transportNamed(spec.transport()), started);
  }

  private int run(JobSpec spec, TransportLauncher transport, Runnable started) {
    checkSettings(spec, transport);
    for (int restarts = 0; ; restarts++) {
      Ending ending = runOnce(spec, transport, started, restarts);
      if (!ending.isRestarting()) {
        return ending.status();
      }
    }
  }

  private Ending runOnce(
      JobSpec spec, TransportLauncher transport, Runnable started, int restarts) {
    AtomicBoolean hasStarted = new AtomicBoolean();
    Runnable onStart =
        () -> {
          hasStarted.set(true);
          started.run();
        };
    try (Cancellation cancellation = new Cancellation(spec.grace())) {
      JobOutput output = new JobOutput(out, err, spec.labelled());
      List<String> warnings = new ArrayList<>();
      JobOutcome outcome;
      try {
        outcome = runInDirectory(spec, transport, output, cancellation, warnings, onStart);
      } finally {
        cancellation.cleanedUp();
        output.drain();
      }
      if (outcome.status() == 0) {
        outcome = output.failure().orElse(outcome);
      }
      output.report(outcome.report());
      warnings.forEach(output::report);
      boolean isRestarting =
          restarts < spec.restarts()
              && outcome.status() != 0
              && outcome.status() != LaunchException.STATUS
              && hasStarted.get()
              && !cancellation.isRequested()
              && output.failure().isEmpty();
      if (isRestarting) {
        output.report(
            "tutti: starting the job again, restart %d of %d"
                .formatted(restarts + 1, spec.restarts()));
      }
      return new Ending(outcome.status(), isRestarting);
    }
  }

  private static void checkSettings(JobSpec spec, TransportLauncher transport) {
    try {
      KnownSettings.check(spec.settings(), List.of(transport.name()));
      KnownSettings.checkSystemProperties();
    } catch (IllegalArgumentException e) {
      throw new LaunchException(String.valueOf(e.getMessage()), e);
    }
  }

  private JobOutcome runInDirectory(
      JobSpec spec,
      TransportLauncher transport,
      JobOutput output,
      Cancellation cancellation,
      List<String> warnings,
      Runnable started) {
    List<Path> parents = parents(spec, transport);
    try (CleanUp cleanUp = new CleanUp(warnings)) {
      JobDirectory directory = JobDirectory.createIn(parents.getFirst());
      cleanUp.add("remove the job directory " + directory.path(), directory);
      UserPrincipal user = Files.getOwner(directory.path());
      parents.forEach(parent -> StaleJobs.sweep(parent, user));
      FailureFile failureFile = new FailureFile(directory.path());
      failureFile.create();
      List<String> cacheOptions =
          JvmOptions.check(spec.jvmOptions(), spec.tuttiClassPath(), directory.path());
      MainProgram program = MainProgram.prepare(spec, directory.path());
      program.advice().ifPresent(advice -> output.report("tutti: " + advice));
      Job job =
          new Job(
              withTerminal(spec),
              transport.name(),
              directory.path(),
              program,
              cacheOptions,
              output);
      Launch launch = transport.prepare(job);
      cleanUp.add("clean up after transport " + transport.name(), launch::close);
      return new Supervisor(launch, failureFile, output, cancellation).run(job, in, started);
    } catch (SourceFile.CompileException e) {
      return JobOutcome.failure(e.report());
    } catch (IOException e) {
      throw new LaunchException(
          "cannot keep a job's files in %s: %s; -D%s=FOLDER names another place"
              .formatted(parents.getFirst(), e, DIRECTORY_SETTING),
          e);
    }
  }

  /** The ranks write to pipes, so they cannot tell for themselves. */
  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  private JobSpec withTerminal(JobSpec spec) {
    if (in.isPresent() || System.console() == null) {
      return spec;
    }
    List<String> options = new ArrayList<>(List.of("-D" + RankProperties.TERMINAL + "=true"));
    options.addAll(spec.jvmOptions());
    return spec.withJvmOptions(options);
  }

  /** Where job directories may be, starting with the place for this job's. */
  private static List<Path> parents(JobSpec spec, TransportLauncher transport) {
    String chosen =
        spec.settings().getOrDefault(DIRECTORY_SETTING, System.getProperty(DIRECTORY_SETTING, ""));
    if (!chosen.isEmpty()) {
      return List.of(Path.of(chosen));
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    if (!Files.isDirectory(SHARED_MEMORY)) {
      return List.of(temporary);
    }
    return transport.wantsSharedMemory()
        ? List.of(SHARED_MEMORY, temporary)
        : List.of(temporary, SHARED_MEMORY);
  }

  private static TransportLauncher transportNamed(String name) {
    for (TransportLauncher transport : installed()) {
      if (transport.name().equalsIgnoreCase(name.strip())) {
        return transport;
      }
    }
    if (name.strip().equalsIgnoreCase("sim")) {
      throw new LaunchException(
          "only the tutti command launches transport 'sim'; in Java, call Simulator.run(ranks, body)"
              + " from tutti-simulator, which needs no launcher");
    }
    throw new LaunchException(
        "unknown transport '%s'; the transports are: %s%s"
            .formatted(
                name,
                String.join(", ", transports()),
                List.of("shm", "chronicle", "mpi").contains(name)
                    ? "; add its artifact, and in a fat jar merge the service files of Tutti's jars"
                    : Spelling.hint(name, transports())));
  }

  private static List<TransportLauncher> installed() {
    return ServiceLoader.load(TransportLauncher.class, Launcher.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
