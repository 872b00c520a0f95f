package dev.tutti.mpi.site;

import dev.tutti.mpi.binding.Libc;
import java.util.List;
import java.util.Map;

/**
 * Loads Cray's GPU transport library, which a C program would be linked with. If GPU support is on,
 * as it is by default at many sites, Cray's MPI aborts without it and says so.
 */
final class CrayGpuSupport {
  // Cray installs all three, but only the one whose GPU runtime is there can be loaded.
  private static final List<String> NAMES =
      List.of("libmpi_gtl_cuda.so", "libmpi_gtl_hsa.so", "libmpi_gtl_ze.so");

  private CrayGpuSupport() {}

  /** Call this before MPI is loaded. */
  static void loadIfEnabled(Map<String, String> env) {
    if (!"1".equals(env.get("MPICH_GPU_SUPPORT_ENABLED"))) {
      return;
    }
    String root = env.get("CRAY_MPICH_ROOTDIR");
    for (String name : NAMES) {
      if (Libc.loadGlobally(name)
          || (root != null && Libc.loadGlobally(root + "/gtl/lib/" + name))) {
        return;
      }
    }
  }
}
