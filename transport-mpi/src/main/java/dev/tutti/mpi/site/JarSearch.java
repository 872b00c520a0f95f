package dev.tutti.mpi.site;

import dev.tutti.TuttiException;
import dev.tutti.mpi.binding.Library;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipFile;

/** Finds Open MPI's Java bindings: {@code mpi.jar}, and {@code libmpi_java} beside the library. */
public final class JarSearch {
  // MPJ Express and Tutti's own dialects have an mpi.MPI too, but not this class.
  private static final String MARK = "mpi/Constant.class";
  private static final String NATIVE_NAME = System.mapLibraryName("mpi_java");

  private final Library library;
  private final Optional<Path> folder;
  private final Optional<Path> onClassPath = onClassPathWith(MARK);
  private final List<Path> candidates = new ArrayList<>();

  /** A search for the bindings of a library. A chosen jar is the only candidate. */
  public JarSearch(Library library, Optional<String> chosen) {
    this.library = library;
    folder = Optional.ofNullable(Path.of(library.file()).getParent());
    if (chosen.isPresent()) {
      candidates.add(Path.of(chosen.get()));
    } else {
      onClassPath.ifPresent(candidates::add);
      folder.ifPresent(lib -> candidates.add(lib.resolve("mpi.jar")));
      folder.ifPresent(lib -> candidates.add(lib.resolve("openmpi/lib/mpi.jar")));
      candidates.add(cache().resolve("tutti/mpi.jar"));
    }
  }

  /**
   * The jar.
   *
   * @throws TuttiException if it or its native half is missing
   */
  public Path jar() {
    if (!library.isOpenMpi()) {
      throw missing("works only with Open MPI, but the library is " + library.description());
    }
    if (nativeHalf().isEmpty()) {
      throw missing(
          "needs %s beside %s or on java.library.path; install libopenmpi-dev, or configure Open MPI with --enable-mpi-java"
              .formatted(NATIVE_NAME, library.file()));
    }
    return candidates.stream()
        .filter(JarSearch::isOpenMpis)
        .findFirst()
        .orElseThrow(() ->
            missing(
                "needs Open MPI's mpi.jar, which is not on the class path or at %s; build it with scripts/build-mpi-jar in a checkout of Tutti, or name it with -D%s=FILE"
                    .formatted(candidates, MpiSettings.JAR)));
  }

  /** The program's own loader if that can load the bindings, so that both use the same classes. */
  public ClassLoader loader() {
    Path jar = jar();
    if (onClassPathWith("mpi/MPI.class").equals(Optional.of(jar)) && onLibraryPath().isPresent()) {
      return JarSearch.class.getClassLoader();
    }
    String nativeHalf = nativeHalf().orElseThrow().toAbsolutePath().toString();
    try {
      return new URLClassLoader(
          new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader()) {
        @Override
        protected String findLibrary(String name) {
          return nativeHalf;
        }
      };
    } catch (MalformedURLException e) {
      throw missing("cannot read " + jar + ": " + e.getMessage());
    }
  }

  private Optional<Path> nativeHalf() {
    return folder
        .map(lib -> lib.resolve(NATIVE_NAME))
        .filter(Files::exists)
        .or(this::onLibraryPath);
  }

  private Optional<Path> onLibraryPath() {
    return MpiPrograms.folders(System.getProperty("java.library.path"))
        .map(lib -> lib.resolve(NATIVE_NAME))
        .filter(Files::exists)
        .findFirst();
  }

  private static Optional<Path> onClassPathWith(String file) {
    URL mark = JarSearch.class.getClassLoader().getResource(file);
    try {
      return mark != null && mark.openConnection() instanceof JarURLConnection entry
          ? Optional.of(Path.of(entry.getJarFileURL().toURI()))
          : Optional.empty();
    } catch (IOException | URISyntaxException unreadable) {
      return Optional.empty();
    }
  }

  private static boolean isOpenMpis(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.getEntry(MARK) != null;
    } catch (IOException absent) {
      return false;
    }
  }

  /** Where {@code scripts/build-mpi-jar} puts the jar. */
  private static Path cache() {
    return MpiPrograms.folders(System.getenv("XDG_CACHE_HOME"))
        .findFirst()
        .orElse(
            Path.of(
                System.getenv().getOrDefault("HOME", System.getProperty("user.home", "")),
                ".cache"));
  }

  private static TuttiException missing(String why) {
    return new TuttiException(
        TuttiException.Kind.TRANSPORT, "the jar binding " + why + "; ffm needs no jar");
  }
}
