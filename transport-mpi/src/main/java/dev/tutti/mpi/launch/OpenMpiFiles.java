package dev.tutti.mpi.launch;

import dev.tutti.mpi.binding.Environment;
import dev.tutti.mpi.host.RingSpace;
import java.nio.file.Path;
import java.util.List;

/**
 * Open MPI's shared-memory files, which it can leave in {@code /dev/shm} when a rank is killed.
 * Each rank places its own, because other hosts lack the job directory.
 */
final class OpenMpiFiles {
  // The names in Open MPI 4 and 5.
  private static final List<String> VARIABLES =
      List.of("OMPI_MCA_btl_vader_backing_directory", "OMPI_MCA_btl_sm_backing_directory");

  private OpenMpiFiles() {}

  /** Has them go with the job's directory, unless the user has a place or that one is a disk. */
  static void keepIn(Path directory) {
    if (VARIABLES.stream().allMatch(name -> System.getenv(name) == null)
        && RingSpace.isInMemory(directory)) {
      VARIABLES.forEach(name -> Environment.set(name, directory.toString()));
    }
  }
}
