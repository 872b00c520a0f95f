package dev.tutti.gpu.direct;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tutti.TuttiException;
import dev.tutti.gpu.cuda.ForeignMemory;
import dev.tutti.gpu.staging.View;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Host memory that two processes have mapped and pinned, so that one GPU copies into it and the
 * other out of it, and no CPU touches the data. It is a file with no name in any folder, so even a
 * killed job leaves nothing behind.
 */
final class Relay {
  /** How another process finds a relay: as an open file of its maker, which bears the token. */
  record Name(long pid, long descriptor, long token, long bytes) {}

  private static final int CLOSE_ON_EXEC = 1;

  final Name name;

  private final ForeignMemory sharing;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;

  /** Maps and pins a relay of any process. */
  Relay(ForeignMemory sharing, Name name) throws IOException {
    this.sharing = sharing;
    this.name = name;
    Path link = Path.of("/proc", Long.toString(name.pid), "fd", Long.toString(name.descriptor));
    // In another container, the number is some other process's.
    if (!Files.readSymbolicLink(link).toString().startsWith("/memfd:" + labelOf(name.token))) {
      throw new IOException(link + " is not the relay");
    }
    try (FileChannel file = FileChannel.open(link, READ, WRITE)) {
      memory = file.map(FileChannel.MapMode.READ_WRITE, 0, name.bytes, arena);
      sharing.pin(memory);
    } catch (IOException | TuttiException e) {
      arena.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  /** A new relay, which {@link #destroy} ends. */
  static Relay create(ForeignMemory sharing, long bytes) throws IOException {
    long pid = ProcessHandle.current().pid();
    long token = new SplittableRandom().nextLong() ^ pid;
    int descriptor;
    try (Arena arena = Arena.ofConfined()) {
      descriptor =
          call(
              "memfd_create",
              FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT),
              arena.allocateFrom(labelOf(token)),
              CLOSE_ON_EXEC);
    }
    try {
      return new Relay(sharing, new Name(pid, descriptor, token, bytes));
    } catch (IOException e) {
      closeFile(descriptor);
      throw e;
    }
  }

  View viewAt(long place, int elementBytes) {
    return View.at(memory.address() + place, elementBytes);
  }

  void unmap() {
    sharing.unpin(memory);
    arena.close();
  }

  void destroy() {
    unmap();
    try {
      closeFile((int) name.descriptor);
    } catch (IOException e) {
      throw new TuttiException(TuttiException.Kind.TRANSPORT, "" + e.getMessage(), e);
    }
  }

  private static String labelOf(long token) {
    return "tutti-relay-%016x".formatted(token);
  }

  private static void closeFile(int descriptor) throws IOException {
    var _ = call("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), descriptor);
  }

  @SuppressWarnings("restricted")
  private static int call(String function, FunctionDescriptor signature, Object... arguments)
      throws IOException {
    Linker linker = Linker.nativeLinker();
    int result;
    try {
      MemorySegment symbol = linker.defaultLookup().findOrThrow(function);
      result = (int) linker.downcallHandle(symbol, signature).invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IOException(function + " cannot be called: " + e, e);
    }
    if (result < 0) {
      throw new IOException(function + " failed");
    }
    return result;
  }
}
