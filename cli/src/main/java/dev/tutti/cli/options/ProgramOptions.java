package dev.tutti.cli.options;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A user's program, its class path and its arguments, as a picocli mixin. */
public final class ProgramOptions {
  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "The program's class path. The default is CLASSPATH, or else this folder.")
  private String classPath = defaultClassPath();

  @Option(
      names = "--api",
      paramLabel = "API",
      description =
          "For a program that imports mpi.*: openmpi for Open MPI's Java bindings, or mpj for"
              + " mpiJava and MPJ Express.")
  private @Nullable MpiDialect dialect;

  @Option(names = "-jar", description = "Says that PROGRAM is a jar, as for java. It is optional.")
  private boolean isJar;

  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "A main class, a .java file or a .jar file.")
  private String name = "";

  @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "Passed to the program.")
  private List<String> arguments = new ArrayList<>();

  public static String defaultClassPath() {
    return System.getenv().getOrDefault("CLASSPATH", ".");
  }

  public String name() {
    if (isJar && !name.toLowerCase(Locale.ROOT).endsWith(".jar")) {
      throw new LaunchException("-jar takes a file whose name ends in .jar, not '" + name + "'");
    }
    return name;
  }

  public JobSpec addTo(JobSpec job) {
    String all =
        dialect == null ? classPath : Installation.jarOf(dialect) + File.pathSeparator + classPath;
    return job.withClassPath(all).withArguments(arguments);
  }
}
