package dev.tutti.mpi.site;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds MPI's programs, whose place shows where its libraries are. */
public final class MpiPrograms {
  /** The launchers to look for on the PATH, in this order. */
  public static final List<String> LAUNCHERS = List.of("mpirun", "mpiexec", "srun");

  private MpiPrograms() {}

  /** The program that a shell would run for the name, which may be a path. */
  public static Optional<Path> find(String name, @Nullable String searchPath) {
    Stream<Path> candidates =
        name.contains("/") || name.contains(File.separator)
            ? Stream.of(Path.of(name))
            : folders(searchPath).map(folder -> folder.resolve(name));
    return candidates
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .map(Path::toAbsolutePath)
        .findFirst();
  }

  /** The site's launcher. */
  public static Optional<Path> defaultLauncher(@Nullable String searchPath) {
    return LAUNCHERS.stream().flatMap(name -> find(name, searchPath).stream()).findFirst();
  }

  /** The folder above the {@code bin} that really holds the program. */
  static Optional<Path> prefixOf(Path program) {
    try {
      return Optional.ofNullable(program.toRealPath().getParent()).map(Path::getParent);
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  static Stream<Path> folders(@Nullable String searchPath) {
    return Stream.of((searchPath == null ? "" : searchPath).split(File.pathSeparator))
        .filter(folder -> !folder.isEmpty())
        .map(Path::of);
  }
}
