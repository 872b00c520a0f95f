/** Starts and supervises rank processes. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The modules that use the closed package are built after this one.
module dev.tutti.launcher {
  requires static org.jspecify;
  requires transitive dev.tutti;
  requires jdk.compiler;

  exports dev.tutti.launcher;
  exports dev.tutti.launcher.process to
      dev.tutti.cli,
      dev.tutti.diagnostics,
      dev.tutti.mpi;

  uses dev.tutti.launcher.TransportLauncher;
}
