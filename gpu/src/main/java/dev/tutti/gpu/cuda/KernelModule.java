package dev.tutti.gpu.cuda;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/**
 * The PTX of {@code kernels.cu}, loaded into a device's primary context. The driver compiles it as
 * it loads, so it stays for as long as that context does, which is the life of the process.
 */
final class KernelModule {
  private static final Map<Integer, KernelModule> BY_DEVICE = new ConcurrentHashMap<>();

  private final CUmodule module = new CUmodule();
  private final Map<String, CUfunction> functions = new ConcurrentHashMap<>();

  private KernelModule(Context context) {
    String ptx = readPtx();
    context.call("cuModuleLoadData", () -> JCudaDriver.cuModuleLoadData(module, ptx));
  }

  static CUfunction function(Context context, String name) {
    KernelModule loaded =
        BY_DEVICE.computeIfAbsent(context.ordinal, _ -> new KernelModule(context));
    return loaded.functions.computeIfAbsent(name, _ -> loaded.lookUp(context, name));
  }

  private CUfunction lookUp(Context context, String name) {
    CUfunction function = new CUfunction();
    context.call(
        "cuModuleGetFunction", () -> JCudaDriver.cuModuleGetFunction(function, module, name));
    return function;
  }

  private static String readPtx() {
    try (InputStream ptx = requireNonNull(KernelModule.class.getResourceAsStream("kernels.ptx"))) {
      return new String(ptx.readAllBytes(), US_ASCII);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
