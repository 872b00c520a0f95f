/**
 * Transport {@code mpi}: ranks that an MPI launcher starts, and that talk through MPI between
 * hosts.
 */
@org.jspecify.annotations.NullMarked
module dev.tutti.mpi {
  requires static org.jspecify;
  requires transitive dev.tutti;
  requires dev.tutti.diagnostics;
  requires dev.tutti.engine;
  requires dev.tutti.launcher;
  requires dev.tutti.sharedmemory;

  exports dev.tutti.mpi;

  provides dev.tutti.spi.Provider with
      dev.tutti.mpi.rank.MpiProvider;
  provides dev.tutti.launcher.TransportLauncher with
      dev.tutti.mpi.launch.MpiLauncher;
}
