package dev.tutti.launcher;

import static java.util.Objects.requireNonNull;

import dev.tutti.launcher.output.Seconds;
import dev.tutti.spi.Unstable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to run. Start with {@link #of}, and add the rest with the {@code with} methods. It is
 * immutable.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class JobSpec {
  private static final int MOST_RANKS = 1 << 20;

  // Not a record, whose constructor would change with every new option.
  private final int ranks;
  private final String transport;
  private final String program;
  private final Options options;

  private JobSpec(int ranks, String transport, String program, Options options) {
    this.ranks = ranks;
    this.transport = transport;
    this.program = program;
    this.options = options;
  }

  /**
   * A job with no arguments or options, which finds Tutti on this JVM's class path.
   *
   * @throws LaunchException if the number of ranks is outside 1..2²⁰
   */
  public static JobSpec of(int ranks, String transport, String program) {
    if (ranks < 1) {
      throw new LaunchException("the number of ranks is " + ranks + ", but must be at least 1");
    }
    if (ranks > MOST_RANKS) {
      throw new LaunchException("%d ranks are above the limit of %d".formatted(ranks, MOST_RANKS));
    }
    return new JobSpec(
        ranks,
        present("of", "the transport", transport),
        present("of", "the program", program),
        new Options());
  }

  /** The number of ranks. */
  public int ranks() {
    return ranks;
  }

  /** The transport's name, in any case. */
  public String transport() {
    return transport;
  }

  /** A main class, or the path of a single {@code .java} file or of a jar that names its own. */
  public String program() {
    return program;
  }

  /** What the program's main method gets. */
  public List<String> arguments() {
    return options.arguments;
  }

  /** The program's classes, written as for {@code java -cp}. */
  public String classPath() {
    return options.classPath;
  }

  /** Tutti's own classes, written as for {@code java -cp}. */
  public String tuttiClassPath() {
    return options.tuttiClassPath;
  }

  /** Options for every JVM of the job. */
  public List<String> jvmOptions() {
    return options.jvmOptions;
  }

  /** Options that only the transport's launcher reads. */
  public Map<String, String> transportOptions() {
    return options.transportOptions;
  }

  /** Whether each output line starts with its rank. */
  public boolean labelled() {
    return options.labelled;
  }

  /** How long the job may run, from the start of its processes. */
  public Optional<Duration> timeout() {
    return options.timeout;
  }

  /** How long the ranks' shutdown hooks may run when the launcher's JVM shuts down. */
  public Duration grace() {
    return options.grace;
  }

  /** How often the job starts again after a failure. */
  public int restarts() {
    return options.restarts;
  }

  /** The rank that waits for a debugger, if any. */
  @Unstable
  public Optional<Debugger> debugger() {
    return options.debugger;
  }

  /** This job with other program arguments. */
  public JobSpec withArguments(List<String> arguments) {
    return with(copy -> copy.arguments = copyOf("withArguments", arguments));
  }

  /** This job with another class path for the program. */
  public JobSpec withClassPath(String classPath) {
    return with(copy -> copy.classPath = present("withClassPath", "the class path", classPath));
  }

  /** This job with another class path for Tutti itself. */
  public JobSpec withTuttiClassPath(String tuttiClassPath) {
    return with(copy ->
        copy.tuttiClassPath = present("withTuttiClassPath", "the class path", tuttiClassPath));
  }

  /** This job with other JVM options. */
  public JobSpec withJvmOptions(List<String> jvmOptions) {
    return with(copy -> copy.jvmOptions = copyOf("withJvmOptions", jvmOptions));
  }

  /** This job with other options for the transport's launcher. */
  public JobSpec withTransportOptions(Map<String, String> transportOptions) {
    String method = "withTransportOptions";
    present(method, "the map", transportOptions)
        .forEach((key, value) ->
            present(method, "the value of " + present(method, "a key", key), value));
    return with(copy -> copy.transportOptions = Map.copyOf(transportOptions));
  }

  /** This job with or without the rank before each output line. */
  public JobSpec withLabels(boolean labelled) {
    return with(copy -> copy.labelled = labelled);
  }

  /**
   * This job with a time limit, at which it reports what each rank is doing, and fails.
   *
   * @throws LaunchException if the limit is out of range
   */
  public JobSpec withTimeout(Duration timeout) {
    present("withTimeout", "the timeout", timeout);
    if (timeout.compareTo(Duration.ofMillis(1)) < 0
        || timeout.compareTo(Duration.ofDays(365)) > 0) {
      throw new LaunchException(
          "the timeout is %s, but must be from 1 ms to 365 days".formatted(Seconds.of(timeout)));
    }
    return with(copy -> copy.timeout = Optional.of(timeout));
  }

  /**
   * This job with another grace period than 10 s. With zero, the ranks are killed at once.
   *
   * @throws LaunchException if it is negative or above 24 hours
   */
  public JobSpec withGrace(Duration grace) {
    present("withGrace", "the grace period", grace);
    if (grace.isNegative() || grace.compareTo(Duration.ofDays(1)) > 0) {
      throw new LaunchException(
          "the grace period is %s, but must be from 0 to 24 hours".formatted(Seconds.of(grace)));
    }
    return with(copy -> copy.grace = grace);
  }

  /**
   * This job, starting again after a failure or a timeout, at most so many times. It does not after
   * a signal to the launcher, or status 2, which means wrong usage.
   *
   * @throws LaunchException if the number is negative
   */
  public JobSpec withRestarts(int restarts) {
    if (restarts < 0) {
      throw new LaunchException(
          "the number of restarts is " + restarts + ", but must be at least 0");
    }
    return with(copy -> copy.restarts = restarts);
  }

  /**
   * This job with one rank that waits for a debugger.
   *
   * @throws LaunchException if the job has no such rank
   */
  @Unstable
  public JobSpec withDebugger(Debugger debugger) {
    int rank = present("withDebugger", "the debugger", debugger).rank();
    if (rank < 0 || rank >= ranks) {
      throw new LaunchException(
          "the rank to debug is %d, but the job has ranks 0..%d".formatted(rank, ranks - 1));
    }
    return with(copy -> copy.debugger = Optional.of(debugger));
  }

  /** The system properties that the {@code -D} options set. The last value for a key wins. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    for (String option : jvmOptions()) {
      if (option.startsWith("-D")) {
        String[] parts = option.substring(2).split("=", 2);
        settings.put(parts[0], parts.length == 2 ? parts[1] : "");
      }
    }
    return Map.copyOf(settings);
  }

  /** Two jobs are equal if all that they were given is. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobSpec job && parts().equals(job.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "JobSpec" + parts();
  }

  private List<Object> parts() {
    return List.of(
        ranks,
        transport,
        program,
        arguments(),
        classPath(),
        tuttiClassPath(),
        jvmOptions(),
        transportOptions(),
        labelled(),
        timeout(),
        grace(),
        restarts(),
        debugger());
  }

  private JobSpec with(Consumer<Options> change) {
    Options copy = new Options();
    copy.arguments = arguments();
    copy.classPath = classPath();
    copy.tuttiClassPath = tuttiClassPath();
    copy.jvmOptions = jvmOptions();
    copy.transportOptions = transportOptions();
    copy.labelled = labelled();
    copy.timeout = timeout();
    copy.grace = grace();
    copy.restarts = restarts();
    copy.debugger = debugger();
    change.accept(copy);
    return new JobSpec(ranks, transport, program, copy);
  }

  private static List<String> copyOf(String method, List<String> words) {
    present(method, "the list", words).forEach(word -> present(method, "an element", word));
    return List.copyOf(words);
  }

  private static <T> T present(String method, String name, T value) {
    return requireNonNull(value, () -> "JobSpec." + method + ": " + name + " is null");
  }

  /** Changed only before a job has it. */
  private static final class Options {
    List<String> arguments = List.of();
    String classPath = "";
    String tuttiClassPath = System.getProperty("java.class.path", "");
    List<String> jvmOptions = List.of();
    Map<String, String> transportOptions = Map.of();
    boolean labelled;
    Optional<Duration> timeout = Optional.empty();
    Duration grace = Duration.ofSeconds(10);
    int restarts;
    Optional<Debugger> debugger = Optional.empty();
  }
}
