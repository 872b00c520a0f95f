/** The one implementation of the communicator, over any transport. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The modules that use the closed packages are built after this one.
module dev.tutti.engine {
  requires transitive dev.tutti;
  requires static org.jspecify;

  exports dev.tutti.engine;
  exports dev.tutti.engine.spi;
  exports dev.tutti.engine.algorithm to
      dev.tutti.mpi,
      dev.tutti.simulator;
  exports dev.tutti.engine.call to
      dev.tutti.cli,
      dev.tutti.diagnostics,
      dev.tutti.simulator;
  exports dev.tutti.engine.front to
      dev.tutti.diagnostics;
  exports dev.tutti.engine.link to
      dev.tutti.mpi,
      dev.tutti.sharedmemory,
      dev.tutti.shm,
      dev.tutti.simulator;
  exports dev.tutti.engine.matching to
      dev.tutti.simulator;
  exports dev.tutti.engine.placement to
      dev.tutti.mpi,
      dev.tutti.simulator;
  exports dev.tutti.engine.session to
      dev.tutti.mpi,
      dev.tutti.shm,
      dev.tutti.simulator;
  exports dev.tutti.engine.version to
      dev.tutti.diagnostics,
      dev.tutti.simulator;

  uses dev.tutti.engine.call.Instrument;

  provides dev.tutti.spi.Provider with
      dev.tutti.engine.solo.SoloProvider;
}
