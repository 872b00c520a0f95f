package dev.tutti.mpi.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Keeps SIGSEGV for the JVM, which handles it in the ordinary course of null checks and garbage
 * collection. The libraries under MPI take it for a crash.
 */
public final class JvmSignals {
  private static final int SIGSEGV = 11;

  // More than any system's struct sigaction, whose contents are only passed back.
  private static final int ACTION_BYTES = 256;

  private JvmSignals() {}

  /** UCX and PSM take the signal as they load, unless these variables are there first. */
  static void beforeLoading() {
    Environment.set("UCX_ERROR_SIGNALS", "");
    Environment.set("IPATH_NO_BACKTRACE", "1");
    Environment.set("HFI_NO_BACKTRACE", "1");
  }

  /**
   * Initialises MPI, and then puts the JVM's handler back. libfabric has no switch for its own,
   * which deletes the files that its shm provider communicates through.
   */
  public static void initialize(Binding binding) {
    MemorySegment sigaction = Libc.function("sigaction");
    try (Arena arena = Arena.ofConfined()) {
      long jvms = arena.allocate(ACTION_BYTES, Long.BYTES).address();
      var _ = Downcalls.call(sigaction, SIGSEGV, 0, jvms);
      binding.initialize();
      var _ = Downcalls.call(sigaction, SIGSEGV, jvms, 0);
    }
  }
}
