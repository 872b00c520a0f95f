package dev.tutti.mpi.site;

import dev.tutti.TuttiException;
import dev.tutti.mpi.binding.Library;
import dev.tutti.process.MpiProcesses;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the {@code libmpi} that belongs to a launcher. A name is not enough, as Open MPI 4 and 5
 * have the same one, so the launcher's own installation comes before the system's.
 */
public final class LibrarySearch {
  /** Says how to get an MPI. */
  public static final String REMEDY =
      "install Open MPI (Debian, Ubuntu: apt install openmpi-bin; macOS: brew install open-mpi) or"
          + " MPICH, or load your site's MPI module";

  private static final List<String> PREFIX_VARIABLES =
      List.of("OPAL_PREFIX", "MPI_HOME", "I_MPI_ROOT", "CRAY_MPICH_DIR");

  private final List<String> names;
  private final List<Path> folders;
  private final Map<String, String> env;

  /** A search for libraries of the given families, near a launcher and where variables point. */
  public LibrarySearch(List<Family> families, Optional<Path> launcher, Map<String, String> env) {
    this(
        launcher,
        families.stream().flatMap(family -> family.libraryNames().stream()).toList(),
        env);
  }

  LibrarySearch(Optional<Path> launcher, List<String> names, Map<String, String> env) {
    this.names = names;
    this.env = env;
    List<Path> places = new ArrayList<>(foldersNear(launcher));
    MpiPrograms.folders(env.get("LD_LIBRARY_PATH")).forEach(places::add);
    PREFIX_VARIABLES.stream()
        .flatMap(variable -> MpiPrograms.folders(env.get(variable)))
        .forEach(prefix -> places.addAll(foldersUnder(prefix)));
    places.addAll(foldersNear(MpiPrograms.defaultLauncher(env.get("PATH"))));
    folders = places.stream().distinct().toList();
  }

  /** Loads the chosen file, or else the first library found. */
  public Library load(Optional<String> chosen) {
    CrayGpuSupport.loadIfEnabled(env);
    Optional<String> file = chosen.or(this::firstInFolders);
    if (file.isPresent()) {
      try {
        return Library.load(file.get());
      } catch (IllegalArgumentException e) {
        throw missing("cannot use the MPI library %s: %s".formatted(file.get(), e.getMessage()));
      }
    }
    for (String name : names) {
      try {
        return Library.load(name);
      } catch (IllegalArgumentException unknownToTheLoader) {
        // The next name may be known.
      }
    }
    throw missing(
        "no MPI library was found: looked for %s in %s and on the system's library path"
            .formatted(names, folders));
  }

  Optional<String> firstInFolders() {
    return folders.stream()
        .flatMap(folder -> names.stream().map(folder::resolve))
        .filter(Files::isRegularFile)
        .map(Path::toString)
        .findFirst();
  }

  private static TuttiException missing(String what) {
    return new TuttiException(
        TuttiException.Kind.TRANSPORT,
        "%s; %s, or name the library with -D%s=FILE".formatted(what, REMEDY, MpiSettings.LIBRARY));
  }

  /** A host application's library, where the system lists what is loaded. */
  public static Optional<String> loadedAlready() {
    return MpiProcesses.libraryOf(ProcessHandle.current());
  }

  private static List<Path> foldersNear(Optional<Path> program) {
    return program
        .flatMap(MpiPrograms::prefixOf)
        .map(LibrarySearch::foldersUnder)
        .orElse(List.of());
  }

  private static List<Path> foldersUnder(Path prefix) {
    String multiarch = System.getProperty("os.arch", "").replace("amd64", "x86_64") + "-linux-gnu";
    // The last two are Intel's and Cray's.
    return Stream.of("lib", "lib64", "lib/" + multiarch, "lib/release", "lib-abi-mpich")
        .map(prefix::resolve)
        .toList();
  }
}
