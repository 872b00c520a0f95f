package dev.tutti.gpu;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;

/**
 * The stand-in for the CUDA driver in {@code src/test/stand-in}, which JCuda takes for the real.
 */
public final class StandIn {
  private StandIn() {}

  /** Builds the library, or skips the test. */
  static String library() throws IOException, InterruptedException {
    Process build = new ProcessBuilder("src/test/stand-in/build").redirectErrorStream(true).start();
    String said = new String(build.getInputStream().readAllBytes(), UTF_8).strip();
    assumeTrue(build.waitFor() != 2, "GPU: " + said);
    assertThat(build.exitValue()).as(said).isZero();
    return Path.of(said.lines().toList().getLast(), "libcuda.so.1").toString();
  }

  /** Loads it into the tests' own JVM, with two devices. */
  static void install() throws IOException, InterruptedException {
    String library = library();
    set("STAND_IN_DEVICES", "2");
    set("CUDA_VISIBLE_DEVICES", "0,1");
    System.load(library);
  }

  /** Sets a variable of this process's environment. */
  public static void set(String name, String value) {
    try (Arena arena = Arena.ofConfined()) {
      call(
          Linker.nativeLinker().defaultLookup().findOrThrow("setenv"),
          FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT),
          arena.allocateFrom(name),
          arena.allocateFrom(value),
          1);
    }
  }

  /**
   * How many {@code Ranges} exist now, or {@code Allocations}, {@code Imports}, {@code Modules} or
   * {@code Launches} ever.
   */
  public static long count(String what) {
    MemorySegment counter = SymbolLookup.loaderLookup().findOrThrow("standIn" + what);
    return (long) call(counter, FunctionDescriptor.of(JAVA_LONG));
  }

  private static Object call(MemorySegment function, FunctionDescriptor type, Object... arguments) {
    try {
      return Linker.nativeLinker().downcallHandle(function, type).invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
