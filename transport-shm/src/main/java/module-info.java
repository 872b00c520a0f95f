/** The transports {@code shm} and {@code chronicle}. They are services, and export nothing. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // Chronicle's jars have no module descriptors.
module dev.tutti.shm {
  requires dev.tutti.diagnostics;
  requires dev.tutti.engine;
  requires dev.tutti.launcher;
  requires dev.tutti.sharedmemory;
  requires static chronicle.bytes;
  requires static chronicle.core;
  requires static chronicle.queue;
  requires static chronicle.wire;
  requires static org.jspecify;

  provides dev.tutti.launcher.TransportLauncher with
      dev.tutti.shm.ChronicleLauncher,
      dev.tutti.shm.ShmLauncher;
  provides dev.tutti.spi.Provider with
      dev.tutti.shm.ChronicleProvider,
      dev.tutti.shm.ShmProvider;
}
