package dev.tutti.mpi.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** This process's variables as native code sees them. Java's copy does not change. */
public final class Environment {
  private Environment() {}

  /** Sets or replaces a variable. */
  public static void set(String name, String value) {
    MemorySegment setenv = Libc.function("setenv");
    try (Arena arena = Arena.ofConfined()) {
      var _ =
          Downcalls.call(
              setenv, arena.allocateFrom(name).address(), arena.allocateFrom(value).address(), 1);
    }
  }
}
