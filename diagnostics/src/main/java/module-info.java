/**
 * Journals of real jobs, their replay, profiles, and what a rank says at a timeout. It has no
 * public API.
 */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The modules that use this one are built after it.
module dev.tutti.diagnostics {
  requires transitive dev.tutti.engine;
  requires transitive dev.tutti.launcher;
  requires static org.jspecify;

  exports dev.tutti.diagnostics to
      dev.tutti.cli;
  exports dev.tutti.diagnostics.journal to
      dev.tutti.cli;
  exports dev.tutti.diagnostics.replay to
      dev.tutti.cli;

  // So that a codec can read and make the records of a profile.
  opens dev.tutti.diagnostics.profile to
      dev.tutti;

  provides dev.tutti.engine.call.Instrument with
      dev.tutti.diagnostics.Diagnostics;
  provides dev.tutti.spi.Provider with
      dev.tutti.diagnostics.replay.ReplayProvider;
}
