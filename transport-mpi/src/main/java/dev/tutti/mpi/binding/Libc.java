package dev.tutti.mpi.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** The C library's functions for which the JDK has no method. */
public final class Libc {
  private static final int RTLD_LAZY = 1;
  private static final int LINUX_RTLD_GLOBAL = 0x100;
  private static final int LINUX_MADV_REMOVE = 9;

  private Libc() {}

  /** Loads a library, if it can be, so that those loaded later see its symbols. Only for Linux. */
  public static boolean loadGlobally(String file) {
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(file).address();
      return Downcalls.callForPointer(function("dlopen"), name, RTLD_LAZY | LINUX_RTLD_GLOBAL) != 0;
    }
  }

  /** Frees the pages of a file that a mapping shows, and says whether it could. Only for Linux. */
  public static boolean removePages(MemorySegment mapping) {
    return Downcalls.call(
            function("madvise"), mapping.address(), mapping.byteSize(), LINUX_MADV_REMOVE)
        == 0;
  }

  /** A symbol's address in the program and the libraries that all can see, or else 0. */
  static long globalAddress(String symbol) {
    try (Arena arena = Arena.ofConfined()) {
      long program = Downcalls.callForPointer(function("dlopen"), 0, RTLD_LAZY);
      long name = arena.allocateFrom(symbol).address();
      return Downcalls.callForPointer(function("dlsym"), program, name);
    }
  }

  static MemorySegment function(String name) {
    return Linker.nativeLinker()
        .defaultLookup()
        .find(name)
        .orElseThrow(() -> new IllegalArgumentException("MPI needs Linux or macOS"));
  }
}
