/** The API that programs are written against, and the interfaces that providers implement. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The modules that use the closed packages are built after this one.
module dev.tutti {
  requires static org.jspecify;

  exports dev.tutti;
  exports dev.tutti.exact;
  exports dev.tutti.grid;
  exports dev.tutti.huge;
  exports dev.tutti.index;
  exports dev.tutti.partition;
  exports dev.tutti.spi;
  exports dev.tutti.copy to
      dev.tutti.engine,
      dev.tutti.sharedmemory;
  exports dev.tutti.output to
      dev.tutti.launcher,
      dev.tutti.mpi,
      dev.tutti.simulator;
  exports dev.tutti.request to
      dev.tutti.diagnostics,
      dev.tutti.engine;
  exports dev.tutti.process to
      dev.tutti.diagnostics,
      dev.tutti.engine,
      dev.tutti.launcher,
      dev.tutti.mpi,
      dev.tutti.simulator;

  uses dev.tutti.spi.Provider;
}
