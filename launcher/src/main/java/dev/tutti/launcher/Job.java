package dev.tutti.launcher;

import dev.tutti.launcher.files.RankProperties;
import dev.tutti.launcher.output.JobOutput;
import dev.tutti.launcher.process.JavaCommand;
import dev.tutti.launcher.process.RankCache;
import dev.tutti.launcher.process.RankJvm;
import dev.tutti.launcher.program.ClassPath;
import dev.tutti.launcher.program.MainProgram;
import dev.tutti.spi.Unstable;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job that is about to start, as its transport sees it. */
@Unstable
public final class Job {
  private final JobSpec spec;
  private final String transport;
  private final Path directory;
  private final String mainClass;
  private final String classPath;
  private final List<String> cacheOptions;
  private final JobOutput output;

  Job(
      JobSpec spec,
      String transport,
      Path directory,
      MainProgram program,
      List<String> cacheOptions,
      JobOutput output) {
    List<String> options = new ArrayList<>(program.jvmOptions());
    options.addAll(spec.jvmOptions());
    if (spec.timeout().isPresent()) {
      long deadline = System.currentTimeMillis() + spec.timeout().get().toMillis();
      options.add("-D" + RankProperties.DEADLINE + "=" + deadline);
      options.add("-D" + RankProperties.STATES + "=" + directory);
    }
    this.spec = spec.withJvmOptions(options).withArguments(program.arguments());
    this.transport = transport;
    this.directory = directory;
    this.mainClass = program.mainClass();
    this.classPath = program.classPath().toString();
    this.cacheOptions = areProperties(program.jvmOptions()) ? cacheOptions : List.of();
    this.output = output;
  }

  /** What the user asked for. */
  public JobSpec spec() {
    return spec;
  }

  /** The number of ranks. */
  public int ranks() {
    return spec.ranks();
  }

  /**
   * A directory that only this user can enter, and that is removed with the job. Names that start
   * with {@code launcher.} are taken, and those files must not be opened.
   */
  public Path directory() {
    return directory;
  }

  /** The system properties that the job's {@code -D} options set. */
  public Map<String, String> settings() {
    return spec.settings();
  }

  /** The program's main class. A source file has been compiled by now. */
  public String mainClass() {
    return mainClass;
  }

  /** The program's class path, with its compiled source and without wildcards. */
  public String classPath() {
    return classPath;
  }

  /** Passes on a rank's standard output or error that comes past the job's processes. */
  public void followOutput(int rank, InputStream stream, boolean isError) {
    output.follow(rank, stream, isError);
  }

  /** The command line of a JVM that runs the program as one rank. */
  public List<String> rankCommand(int rank, List<String> jvmOptions) {
    List<String> options = new ArrayList<>(jvmOptions);
    options.addAll(RankCache.recordingOptions(rank));
    spec.debugger().filter(it -> it.rank() == rank).ifPresent(it -> options.add(it.jvmOption()));
    options.add("-D" + RankProperties.RANK + "=" + rank);
    options.add("-D" + RankProperties.SIZE + "=" + ranks());
    List<String> tuning = new ArrayList<>(RankCache.compilerOptions());
    tuning.addAll(RankJvm.threadOptions(ranks(), spec.jvmOptions()));
    return javaCommand(tuning, options, classPath, mainClass, spec.arguments());
  }

  /**
   * The command line of a JVM that runs any main class, and that ends if the launcher is killed. It
   * has Tutti's class path before the given one, and the job's JVM options after the given.
   */
  public List<String> javaCommand(
      List<String> jvmOptions, String classPath, String mainClass, List<String> arguments) {
    return javaCommand(List.of(), jvmOptions, classPath, mainClass, arguments);
  }

  private List<String> javaCommand(
      List<String> tuning,
      List<String> jvmOptions,
      String classPath,
      String mainClass,
      List<String> arguments) {
    List<String> words = new ArrayList<>(RankJvm.ALWAYS);
    words.addAll(tuning);
    if (areProperties(jvmOptions)) {
      words.addAll(cacheOptions);
    }
    words.addAll(jvmOptions);
    words.addAll(spec.jvmOptions());
    words.add("-Dtutti.transport=" + transport);
    words.add("-D" + RankProperties.DIRECTORY + "=" + directory);
    words.add("-cp");
    words.add(ClassPath.parse(spec.tuttiClassPath()).plus(ClassPath.parse(classPath)).toString());
    words.add(RankMain.class.getName());
    words.add(mainClass);
    words.addAll(arguments);
    return JavaCommand.of(words, directory);
  }

  /** Only the user's own options have been tried with the cache. */
  private static boolean areProperties(List<String> options) {
    return options.stream().allMatch(option -> option.startsWith("-D"));
  }
}
