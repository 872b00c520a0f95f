/** The one implementation of the communicator, over any transport. */
@org.jspecify.annotations.NullMarked
module dev.tutti.engine {
  requires transitive dev.tutti;
  requires static org.jspecify;

  exports dev.tutti.engine;
  exports dev.tutti.engine.spi;

  provides dev.tutti.spi.Provider with
      dev.tutti.engine.solo.SoloProvider;
}
