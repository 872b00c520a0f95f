package dev.tutti.cli.options;

import static java.util.stream.Collectors.joining;

import dev.tutti.examples.Example;
import dev.tutti.examples.ExampleLibraries;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.testing.conformance.Worker;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Makes jobs from the jars that this command runs with. */
public final class Installation {
  private Installation() {}

  /** A job for a user's program. */
  public static JobSpec job(int ranks, String transport, String program) {
    return JobSpec.of(ranks, transport, program).withTuttiClassPath(tuttiClassPath());
  }

  /** A job for a program that comes with Tutti, whose classes count as a user's. */
  public static JobSpec job(int ranks, String transport, Class<?> program, Class<?>... needed) {
    String classPath =
        Stream.concat(Stream.of(program), Stream.of(needed))
            .map(type -> locationOf(type).toString())
            .distinct()
            .collect(joining(File.pathSeparator));
    return job(ranks, transport, program.getName()).withClassPath(classPath);
  }

  static String jarOf(MpiDialect dialect) {
    return dialect
        .ownClass()
        .map(type -> locationOf(type).toString())
        .orElseThrow(() ->
            new LaunchException("tutti-compat-" + dialect + " is not on the command's class path"));
  }

  // Without picocli, the test kit, the examples' libraries and mpi.*, so that a program can bring
  // its own versions.
  private static String tuttiClassPath() {
    List<Path> unwanted =
        new ArrayList<>(
            List.of(
                locationOf(CommandLine.class),
                locationOf(Example.class),
                locationOf(Worker.class)));
    ExampleLibraries.CLASSES.forEach(type -> unwanted.add(locationOf(type)));
    for (MpiDialect dialect : MpiDialect.values()) {
      dialect.ownClass().ifPresent(type -> unwanted.add(locationOf(type)));
    }
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> Files.exists(Path.of(entry)) && !unwanted.contains(real(Path.of(entry))))
        .collect(joining(File.pathSeparator));
  }

  private static Path locationOf(Class<?> type) {
    return real(
        Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString())));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
