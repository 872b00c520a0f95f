package dev.tutti.testing.memory;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.Memory;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Workspace;
import java.lang.foreign.MemorySegment;

/** A memory space with no host address, as a GPU's is. It also measures the scratch it lends. */
public final class OpaqueSpace implements MemorySpace {
  private long scratchBytes;
  private long peakScratchBytes;

  /** A space that shares memory with no other. */
  public OpaqueSpace() {}

  /** New zeroed elements in this space. */
  public Span allocate(ElementType type, long length) {
    return Span.of(
        new Hidden(this, MemorySegment.ofArray(new byte[Math.toIntExact(length * type.bytes())])),
        type);
  }

  /** The scratch memory that is allocated now. */
  public long scratchBytes() {
    return scratchBytes;
  }

  /** The most scratch memory that was allocated at one time. */
  public long peakScratchBytes() {
    return peakScratchBytes;
  }

  @Override
  public boolean allowsSeveralThreads() {
    return true;
  }

  @Override
  public String name() {
    return "opaque memory";
  }

  @Override
  public void pack(Span from, long index, long count, MemorySegment to, long toOffset) {
    int size = from.type().bytes();
    for (long i = 0; i < count; i++) {
      MemorySegment.copy(bytesOf(from), from.byteOffset(index + i), to, toOffset + i * size, size);
    }
  }

  @Override
  public void unpack(MemorySegment from, long fromOffset, Span to, long index, long count) {
    int size = to.type().bytes();
    for (long i = 0; i < count; i++) {
      MemorySegment.copy(from, fromOffset + i * size, bytesOf(to), to.byteOffset(index + i), size);
    }
  }

  @Override
  public Workspace openWorkspace() {
    return new ThroughHost();
  }

  /** Fails for a span of any other space, which the engine must never pass. */
  @SuppressWarnings("ReferenceEquality")
  private MemorySegment bytesOf(Span span) {
    if (span.memory() instanceof Hidden(OpaqueSpace space, MemorySegment bytes) && space == this) {
      return bytes;
    }
    throw new AssertionError(span + " is not in this space");
  }

  private record Hidden(OpaqueSpace space, MemorySegment bytes) implements Memory {
    @Override
    public long byteSize() {
      return bytes.byteSize();
    }

    @Override
    public long address() {
      return 0;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean sharesAddressesWith(Memory other) {
      return other == this;
    }

    @Override
    public boolean isAccessible() {
      return true;
    }

    @Override
    public boolean isReadOnly() {
      return false;
    }
  }

  private final class ThroughHost implements Workspace {
    private final Workspace host = Span.of(new byte[0]).memory().space().openWorkspace();

    @Override
    public Span allocate(ElementType type, long length) {
      scratchBytes += length * type.bytes();
      peakScratchBytes = Math.max(peakScratchBytes, scratchBytes);
      return OpaqueSpace.this.allocate(type, length);
    }

    @Override
    public void free(Span scratch) {
      scratchBytes -= scratch.byteSize();
    }

    @Override
    public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
      upload(download(from.slice(fromIndex, count)), to.slice(toIndex, count));
    }

    @Override
    public void reduce(
        Op op,
        Span left,
        long leftIndex,
        Span right,
        long rightIndex,
        Span result,
        long resultIndex,
        long count) {
      Span value = download(left.slice(leftIndex, count));
      host.reduce(op, value, 0, download(right.slice(rightIndex, count)), 0, value, 0, count);
      upload(value, result.slice(resultIndex, count));
    }

    @Override
    public void gather(Span from, Span indices, Span to, long toIndex, int width) {
      Span target = download(to);
      host.gather(download(from), indices, target, toIndex, width);
      upload(target, to);
    }

    @Override
    public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
      Span target = download(to);
      host.scatter(download(from), fromIndex, indices, target, width);
      upload(target, to);
    }

    @Override
    public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
      Span target = download(to);
      host.scatterReduce(op, download(from), fromIndex, indices, target, width);
      upload(target, to);
    }

    @Override
    public void close() {
      host.close();
    }

    private Span download(Span span) {
      Span copy = Span.zeros(span.type(), span.length());
      pack(span, 0, span.length(), copy.segment(), 0);
      return copy;
    }

    private void upload(Span values, Span to) {
      unpack(values.segment(), 0, to, 0, to.length());
    }
  }
}
