package dev.tutti.mpi.launch;

import dev.tutti.TuttiException;
import dev.tutti.launcher.Job;
import dev.tutti.launcher.LaunchException;
import dev.tutti.mpi.binding.Library;
import dev.tutti.mpi.site.LibrarySearch;
import dev.tutti.mpi.site.MpiSettings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses srun's {@code --mpi} plugin. With one that does not fit, MPI cannot join the ranks. */
final class SlurmPlugin {
  private SlurmPlugin() {}

  /** The plugin for the library that the ranks will find. This loads it, but starts no MPI. */
  static String forJob(Job job, SiteLauncher srun) {
    Library library;
    try {
      library =
          new LibrarySearch(srun.dialect().families(), Optional.empty(), System.getenv())
              .load(Optional.ofNullable(job.settings().get(MpiSettings.LIBRARY)));
    } catch (TuttiException e) {
      throw new LaunchException("cannot choose srun's MPI plugin: " + e.getMessage(), e);
    }
    return choose(
        library.description().contains("Open MPI"), library.file(), srun.answerTo("--mpi=list"));
  }

  /** Takes what {@code srun --mpi=list} prints, which has a plugin at the end of a line. */
  static String choose(boolean isOpenMpi, String library, String listing) {
    List<String> fitting = isOpenMpi ? List.of("pmix", "pmi2") : List.of("pmi2");
    // Every Slurm may list Cray's plugin, so only the library shows that it is wanted.
    if (!isOpenMpi && library.contains("cray")) {
      fitting = List.of("cray_shasta", "pmi2");
    }
    for (String plugin : fitting) {
      if (Pattern.compile("(?m)\\s" + plugin + "$").matcher(listing).find()) {
        return plugin;
      }
    }
    throw new LaunchException(
        "srun has none of the MPI plugins %s, which fit %s; name another with --mpi-arg=--mpi=NAME from: %s"
            .formatted(fitting, library, listing.strip().replaceAll("\\s+", " ")));
  }
}
