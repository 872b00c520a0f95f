package dev.tutti.sharedmemory.copy;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies with stores that go straight to main memory. Java has no such store, so this is a loop of
 * x86-64 machine code, for Linux. Anywhere else it is an ordinary copy.
 */
@SuppressWarnings("restricted")
final class NonTemporalCopy {
  private static final long LINE_BYTES = 64;

  // void copy(from = rdi, fromOffset = rsi, to = rdx, toOffset = rcx, bytes = r8). It needs only
  // SSE2, which every x86-64 has. The fence orders the stores before any that announce them.
  private static final String CODE =
      "f30f1efa" //         endbr64
          + "4801f7" //     add     rdi, rsi
          + "4801ca" //     add     rdx, rcx
          + "f30f6f07" //   line: movdqu xmm0, [rdi]
          + "f30f6f4f10" // movdqu  xmm1, [rdi + 16]
          + "f30f6f5720" // movdqu  xmm2, [rdi + 32]
          + "f30f6f5f30" // movdqu  xmm3, [rdi + 48]
          + "660fe702" //   movntdq [rdx], xmm0
          + "660fe74a10" // movntdq [rdx + 16], xmm1
          + "660fe75220" // movntdq [rdx + 32], xmm2
          + "660fe75a30" // movntdq [rdx + 48], xmm3
          + "4883c740" //   add     rdi, 64
          + "4883c240" //   add     rdx, 64
          + "4983e840" //   sub     r8, 64
          + "7fcc" //       jg      line
          + "0faef8" //     sfence
          + "c3"; //        ret

  private static final int READ_AND_WRITE = 0x3;
  private static final int READ_AND_EXECUTE = 0x5;
  private static final int PRIVATE_AND_ANONYMOUS = 0x22;
  private static final long MAP_FAILED = -1;

  private static final @Nullable MethodHandle LOOP = link();

  private NonTemporalCopy() {}

  /** The first call takes tens of milliseconds. */
  static boolean isAvailable() {
    return LOOP != null;
  }

  /** Like {@link MemorySegment#copy}, for ranges that do not overlap. */
  static void copy(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    long head = -(to.address() + toOffset) & (LINE_BYTES - 1);
    long lineBytes = (bytes - head) & -LINE_BYTES;
    // The JVM survives a mapped source whose file has shrunk only in a copy of its own.
    if (LOOP == null
        || bytes < head + LINE_BYTES
        || from.isMapped()
        || !to.isNative()
        || to.isReadOnly()) {
      MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
      return;
    }
    Objects.checkFromIndexSize(fromOffset, bytes, from.byteSize());
    Objects.checkFromIndexSize(toOffset, bytes, to.byteSize());
    try {
      LOOP.invokeExact(from, fromOffset + head, to, toOffset + head, lineBytes);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable impossible) {
      throw new LinkageError("a downcall threw a checked exception", impossible);
    }
    long tail = head + lineBytes;
    MemorySegment.copy(from, fromOffset, to, toOffset, head);
    MemorySegment.copy(from, fromOffset + tail, to, toOffset + tail, bytes - tail);
  }

  private static @Nullable MethodHandle link() {
    if (!"Linux".equals(System.getProperty("os.name"))
        || !"amd64".equals(System.getProperty("os.arch"))
        || !NonTemporalCopy.class.getModule().isNativeAccessEnabled()) {
      return null;
    }
    try {
      MemorySegment code = load(HexFormat.of().parseHex(CODE));
      // A critical call keeps the collector from moving an array, and lasts microseconds.
      return code == null
          ? null
          : Linker.nativeLinker()
              .downcallHandle(
                  code,
                  FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_LONG),
                  Linker.Option.critical(/* allowHeapAccess= */ true));
    } catch (Throwable refused) {
      return null; // Only speed is lost.
    }
  }

  /** Puts the code in a page that is never writable and executable at once. */
  private static @Nullable MemorySegment load(byte[] code) throws Throwable {
    long bytes = code.length;
    MethodHandle mmap =
        function(
            "mmap",
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
    MethodHandle mprotect =
        function("mprotect", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
    long address =
        (long) mmap.invokeExact(0L, bytes, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0L);
    if (address == MAP_FAILED) {
      return null;
    }
    MemorySegment page = MemorySegment.ofAddress(address).reinterpret(bytes);
    page.copyFrom(MemorySegment.ofArray(code));
    return (int) mprotect.invokeExact(address, bytes, READ_AND_EXECUTE) == 0 ? page : null;
  }

  private static MethodHandle function(String name, FunctionDescriptor signature) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
  }
}
