/** Runs all ranks of a program in one JVM, on a schedule chosen by a seed. */
@org.jspecify.annotations.NullMarked
module dev.tutti.simulator {
  requires transitive dev.tutti;
  requires dev.tutti.engine;
  requires static org.jspecify;

  exports dev.tutti.simulator;
  exports dev.tutti.simulator.trace;

  provides dev.tutti.spi.Provider with
      dev.tutti.simulator.SimulatorProvider;
}
