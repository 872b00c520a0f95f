package dev.tutti.mpi.site;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds MPI's programs, whose place shows where its libraries are. */
public final class Programs {
  /** The launchers to look for on the PATH, in this order. */
  public static final List<String> LAUNCHERS = List.of("mpirun", "mpiexec", "srun");

  // What a rank's parent can be: a launcher, or its daemon on another host.
  private static final Set<String> STARTERS =
      Set.of(
          "orterun", "orted", "prte", "prted", "prterun", "mpirun", "mpiexec", "hydra_pmi_proxy");

  private Programs() {}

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

  /** The launcher or daemon that this process descends from. */
  public static Optional<Path> starterOfThisProcess() {
    return ancestors()
        .flatMap(process -> process.info().command().stream())
        .map(Path::of)
        .filter(program -> STARTERS.contains(String.valueOf(program.getFileName())))
        .findFirst();
  }

  /** This process's parent, its parent, and so on. */
  public static Stream<ProcessHandle> ancestors() {
    return Stream.iterate(
            ProcessHandle.current().parent(),
            Optional::isPresent,
            process -> process.flatMap(ProcessHandle::parent))
        .flatMap(Optional::stream);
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
