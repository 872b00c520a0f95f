package dev.tutti.cli.gpu;

import dev.tutti.Communicator;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.GpuOptions;
import dev.tutti.gpu.Route;
import dev.tutti.testing.conformance.Worker;
import dev.tutti.testing.program.Script;
import java.util.List;

/** The ranks' side of {@code tutti conform --memory device}. */
public final class DeviceWorker {
  private static final Route.Path[] PATHS = Route.Path.values();
  private static final long[] CHUNK_BYTES = {4 << 20, 40 << 10, 1000};

  private DeviceWorker() {}

  /** Serves as {@link Worker} does. */
  public static void main(String[] args) {
    Worker.serveWith(DeviceWorker::run);
  }

  /** Runs one rank of a program. Its seed picks the path and the chunk, unless they are set. */
  public static List<String> run(Script script, Communicator comm) {
    GpuOptions options = GpuOptions.fromSystemProperties().withSharing(true);
    if (System.getProperty("tutti.gpu.path") == null) {
      options = options.withFastestPath(PATHS[Math.floorMod(script.seed(), PATHS.length)]);
    }
    if (System.getProperty("tutti.gpu.chunk") == null) {
      int choice = Math.floorMod(script.seed() / PATHS.length, CHUNK_BYTES.length);
      options = options.withChunkBytes(CHUNK_BYTES[choice]);
    }
    try (Gpu gpu = Gpu.open(comm, options)) {
      List<String> faults = script.run(comm, gpu::allocate);
      PathCounts.print(gpu);
      return faults;
    }
  }
}
