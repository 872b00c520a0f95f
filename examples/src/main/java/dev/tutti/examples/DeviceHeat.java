package dev.tutti.examples;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.GpuOptions;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/**
 * {@link Heat} on GPUs, with the same bits: {@code tutti example -n 4 heat-gpu}.
 *
 * <p>The plate stays in device memory. The halo exchange is the same call, and it waits for the
 * kernel before it, so the loop needs no synchronisation of its own.
 */
public final class DeviceHeat {
  private static final int THREADS_PER_BLOCK = 256;
  private static final int MISSING_PREREQUISITE = 2;

  private DeviceHeat() {}

  /** Takes the options of {@link Heat}. */
  public static void main(String[] args) {
    Heat.launch(args, DeviceHeat::evolve);
  }

  private static double[] evolve(Grid grid, Patch patch, Stepping stepping) throws IOException {
    Communicator comm = grid.communicator();
    Halo halo = Halo.faces(grid, new long[] {patch.rows(), patch.columns()}, 1);
    try (Gpu gpu = open(comm)) {
      gpu.placements().forEach(placement -> comm.printOnce(placement.toString()));
      CUfunction diffuse = loadKernel(gpu);
      Span now = gpu.copyOf(Span.of(patch.initialTemperatures()));
      Span next = gpu.allocate(ElementType.DOUBLE, now.length());

      for (int step = stepping.resume(now); stepping.goesOn(step, now); step++) {
        halo.exchange(now);
        launch(gpu, diffuse, patch, now, next);

        Span old = now;
        now = next;
        next = old;
      }
      return now.toDoubleArray();
    }
  }

  private static Gpu open(Communicator comm) {
    try {
      return Gpu.open(comm, GpuOptions.fromSystemProperties().withSharing(true));
    } catch (TuttiException e) {
      comm.abort(MISSING_PREREQUISITE, "" + e.getMessage());
      throw e;
    }
  }

  private static CUfunction loadKernel(Gpu gpu) {
    CUmodule module = new CUmodule();
    CUfunction function = new CUfunction();
    try (InputStream file = requireNonNull(DeviceHeat.class.getResourceAsStream("heat.ptx"))) {
      String ptx = new String(file.readAllBytes(), US_ASCII);
      JCudaDriver.setExceptionsEnabled(true);
      gpu.makeCurrent();
      JCudaDriver.cuModuleLoadData(module, ptx);
      JCudaDriver.cuModuleGetFunction(function, module, "diffuse");
      return function;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void launch(Gpu gpu, CUfunction diffuse, Patch patch, Span now, Span next) {
    int blocks = Math.max(1, Math.ceilDiv(patch.rows() * patch.columns(), THREADS_PER_BLOCK));
    Pointer parameters =
        Pointer.to(
            Pointer.to(gpu.pointer(now)),
            Pointer.to(gpu.pointer(next)),
            Pointer.to(new int[] {patch.rows()}),
            Pointer.to(new int[] {patch.columns()}));
    gpu.makeCurrent(); // In the simulator, the exchange may have moved this rank to another thread.
    JCudaDriver.cuLaunchKernel(
        diffuse, blocks, 1, 1, THREADS_PER_BLOCK, 1, 1, 0, null, parameters, null);
  }
}
