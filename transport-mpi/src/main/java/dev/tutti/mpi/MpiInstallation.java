package dev.tutti.mpi;

import dev.tutti.TuttiException;
import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.binding.Library;
import dev.tutti.mpi.host.RingSpace;
import dev.tutti.mpi.launch.SiteLauncher;
import dev.tutti.mpi.site.Family;
import dev.tutti.mpi.site.JarSearch;
import dev.tutti.mpi.site.LibrarySearch;
import dev.tutti.mpi.site.MpiSettings;
import dev.tutti.spi.ByteSize;
import dev.tutti.spi.Unstable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What this machine has of MPI, as ranks would find it. */
@Unstable
public record MpiInstallation(Finding launcher, Finding library, Finding jar) {
  /**
   * One part of an installation.
   *
   * @param text what was found, or else what was looked for and the remedy
   */
  public record Finding(boolean present, String text) {}

  /**
   * Looks for a launcher and what belongs to it. This loads the library, but does not start MPI.
   *
   * @param chosenLauncher a name or path, if not the first launcher on the PATH
   */
  public static MpiInstallation inspect(Optional<String> chosenLauncher) {
    MpiSettings settings = MpiSettings.of(System::getProperty);
    Optional<SiteLauncher> site = Optional.empty();
    Finding launcher;
    try {
      site = Optional.of(SiteLauncher.find(chosenLauncher));
      launcher = new Finding(true, site.get().program().toString());
    } catch (LaunchException e) {
      launcher = lack(e);
    }
    List<Family> families = site.map(s -> s.dialect().families()).orElse(List.of(Family.values()));
    try {
      Library library =
          new LibrarySearch(families, site.map(SiteLauncher::program), System.getenv())
              .load(settings.library());
      String name = library.description().replaceFirst(",.*", "");
      return new MpiInstallation(
          launcher, new Finding(true, name + ", " + library.file()), jarOf(library, settings));
    } catch (TuttiException e) {
      return new MpiInstallation(launcher, lack(e), new Finding(false, "needs Open MPI's library"));
    }
  }

  /**
   * What so many ranks of a job would use to talk to one another on this host, with the system
   * properties of this JVM. It is present if that is shared memory.
   */
  public static Finding linksWithinHost(int ranks) {
    if (!MpiSettings.of(System::getProperty).rings()) {
      return new Finding(
          false,
          "%d ranks would use MPI, as %s is off or %s is not"
              .formatted(ranks, MpiSettings.RINGS, MpiSettings.CUDA));
    }
    RingSpace space = RingSpace.ofThisProcess();
    try {
      RingSpace.Division division = space.divide(ranks);
      return new Finding(
          true,
          "%d ranks would use rings of %s in %s, and could allocate %d MiB together"
              .formatted(
                  ranks,
                  ByteSize.format(division.ringBytes()),
                  space.directory(),
                  division.heapBytes() >> 20));
    } catch (IOException e) {
      return new Finding(false, "a job would use MPI, because " + e.getMessage());
    }
  }

  /** Whether {@code tutti run -t mpi} has all that it needs. */
  public boolean isUsable() {
    return launcher.present && library.present;
  }

  private static Finding jarOf(Library library, MpiSettings settings) {
    try {
      return new Finding(true, new JarSearch(library, settings.jar()).jar().toString());
    } catch (TuttiException e) {
      return lack(e);
    }
  }

  private static Finding lack(RuntimeException e) {
    return new Finding(false, String.valueOf(e.getMessage()));
  }
}
