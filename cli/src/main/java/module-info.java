/** The {@code tutti} command. */
@org.jspecify.annotations.NullMarked
module dev.tutti.cli {
  requires static org.jspecify;
  requires dev.tutti;
  requires dev.tutti.diagnostics;
  requires dev.tutti.engine;
  requires dev.tutti.examples;
  requires dev.tutti.gpu;
  requires dev.tutti.launcher;
  requires dev.tutti.mpi;
  requires dev.tutti.simulator;
  requires dev.tutti.testing;
  requires info.picocli;
  requires java.management;

  opens dev.tutti.cli to
      info.picocli;
  opens dev.tutti.cli.options to
      info.picocli;
  opens dev.tutti.cli.training to
      dev.tutti;

  provides dev.tutti.launcher.TransportLauncher with
      dev.tutti.cli.sim.SimLauncher;
}
