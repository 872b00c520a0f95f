/** The one implementation of the communicator, over any transport. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The simulator is built after the engine.
module dev.tutti.engine {
  requires transitive dev.tutti;
  requires static org.jspecify;

  exports dev.tutti.engine;
  exports dev.tutti.engine.spi;
  exports dev.tutti.engine.matching to
      dev.tutti.simulator;

  provides dev.tutti.spi.Provider with
      dev.tutti.engine.solo.SoloProvider;
}
