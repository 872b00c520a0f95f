package dev.tutti.mpi.site;

import dev.tutti.process.MpiVariables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What a rank concludes from its launcher's {@link MpiVariables}. */
public record LaunchEnvironment(Map<String, String> variables) {
  /** This process's. */
  public static LaunchEnvironment current() {
    return new LaunchEnvironment(System.getenv());
  }

  /** The rank as the launcher gives it, for use before MPI is initialised. */
  public String rank() {
    return new MpiVariables(variables).rankVariable().map(variables::get).orElse("0");
  }

  /** Whether a launcher started this process. */
  public boolean hasLauncher() {
    return new MpiVariables(variables).launcherVariable().isPresent();
  }

  /** The kinds of library that may suit the launcher, the likeliest first. */
  public List<Family> families() {
    if (hasAny("OMPI_COMM_WORLD_SIZE")) {
      return List.of(Family.OPEN_MPI);
    }
    // Only Hydra and mpirun_rsh set these. The PMI of Slurm or PALS can serve an Open MPI too.
    if (hasAny("MPI_LOCALNRANKS", "MV2_COMM_WORLD_SIZE", "PMI_ID")) {
      return List.of(Family.MPICH);
    }
    return hasAny("PMI_RANK", "PALS_RANKID")
        ? List.of(Family.MPICH, Family.OPEN_MPI)
        : List.of(Family.OPEN_MPI, Family.MPICH);
  }

  /** Whether Open MPI's launcher was left to choose the cores of this process. */
  public boolean hasDefaultBinding() {
    return hasAny("OMPI_COMM_WORLD_SIZE")
        && !hasAny("OMPI_MCA_hwloc_base_binding_policy", "SLURM_JOB_ID")
        && !variables
            .getOrDefault("OMPI_MCA_rmaps_base_mapping_policy", "")
            .toUpperCase(Locale.ROOT)
            .contains("PE=");
  }

  private boolean hasAny(String... names) {
    return Stream.of(names).anyMatch(variables::containsKey);
  }
}
