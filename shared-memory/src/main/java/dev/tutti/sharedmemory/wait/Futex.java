package dev.tutti.sharedmemory.wait;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Linux's wait on an int that processes share. One thread at a time may wait on an instance. */
final class Futex {
  private static final long WAIT = 0;
  private static final long WAKE = 1;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final long systemCall;
  private final MethodHandle syscall = link();
  private final MemorySegment timeout = Arena.ofAuto().allocate(JAVA_LONG, 2);

  private Futex(long systemCall) {
    this.systemCall = systemCall;
  }

  /**
   * Null on other systems, without native access, and on processors whose number for the call is
   * not known here.
   */
  static @Nullable Futex ofThisSystem() {
    if (!System.getProperty("os.name").equals("Linux")
        || !Futex.class.getModule().isNativeAccessEnabled()) {
      return null;
    }
    return switch (System.getProperty("os.arch")) {
      case "amd64" -> new Futex(202);
      case "aarch64" -> new Futex(98);
      default -> null;
    };
  }

  /** Sleeps if the int has this value. It may return early, and an interrupt does not end it. */
  void await(long address, int value, long mostNanos) {
    timeout.setAtIndex(JAVA_LONG, 0, mostNanos / NANOS_PER_SECOND);
    timeout.setAtIndex(JAVA_LONG, 1, mostNanos % NANOS_PER_SECOND);
    call(address, WAIT, value, timeout.address());
  }

  void wakeOne(long address) {
    call(address, WAKE, 1, 0);
  }

  /** The result does not matter, as the caller looks at the memory again whatever has happened. */
  private void call(long address, long operation, long value, long timeoutAddress) {
    try {
      syscall.invokeExact(systemCall, address, operation, value, timeoutAddress);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("futex failed", e);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link() {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow("syscall"),
        FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
        Linker.Option.firstVariadicArg(1));
  }
}
