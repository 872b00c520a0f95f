package dev.tutti.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Collections;

/**
 * Calls C functions that take only integers, pointers and handles. On 64-bit platforms each of
 * those fills one register or stack slot, so all travel as longs, and the same constant method
 * handles serve every ABI.
 */
final class Downcalls {
  private static final MethodHandle THREE_WORDS = handle(ofWords(3));
  private static final MethodHandle EIGHT_WORDS = handle(ofWords(8));
  private static final MethodHandle FOR_POINTER =
      handle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private Downcalls() {}

  /** Calls a function of up to three parameters. C ignores the arguments that it does not take. */
  static int call(MemorySegment function, long a, long b, long c) {
    try {
      return (int) THREE_WORDS.invokeExact(function, a, b, c);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Calls a function of up to eight parameters. */
  static int call(
      MemorySegment function, long a, long b, long c, long d, long e, long f, long g, long h) {
    try {
      return (int) EIGHT_WORDS.invokeExact(function, a, b, c, d, e, f, g, h);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** Calls a function of two parameters that returns a pointer, where the others return an int. */
  static long callForPointer(MemorySegment function, long a, long b) {
    try {
      return (long) FOR_POINTER.invokeExact(function, a, b);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }

  static FunctionDescriptor ofWords(int count) {
    return FunctionDescriptor.of(
        JAVA_INT, Collections.nCopies(count, JAVA_LONG).toArray(MemoryLayout[]::new));
  }

  @SuppressWarnings("restricted")
  private static MethodHandle handle(FunctionDescriptor descriptor) {
    return Linker.nativeLinker().downcallHandle(descriptor);
  }
}
