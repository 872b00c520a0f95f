package dev.tutti.host;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.copy.Segments;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Workspace;
import dev.tutti.storage.Storage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The memory space of arrays, segments and buffers. */
public final class HostSpace implements MemorySpace {
  static final HostSpace INSTANCE = new HostSpace();
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;
  static final long STAGING_ELEMENTS = 1 << 17;

  private HostSpace() {}

  @Override
  public String name() {
    return "host memory";
  }

  @Override
  public void pack(Span from, long index, long count, MemorySegment to, long toOffset) {
    if (count == 0) {
      return;
    }
    if (from.isContiguous()) {
      long bytes = count * from.type().bytes();
      Segments.copy(segmentOf(from), from.byteOffset(index), to, toOffset, bytes);
    } else {
      StridedCopy.move(from, index, count, null, to, toOffset, true);
    }
  }

  @Override
  public void unpack(MemorySegment from, long fromOffset, Span to, long index, long count) {
    if (count == 0) {
      return;
    }
    if (to.isContiguous()) {
      long bytes = count * to.type().bytes();
      Segments.copy(from, fromOffset, segmentOf(to), to.byteOffset(index), bytes);
    } else {
      StridedCopy.move(to, index, count, null, from, fromOffset, false);
    }
  }

  @Override
  public Workspace openWorkspace() {
    return new HostWorkspace();
  }

  static void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    if (count == 0) {
      return; // A refused message copies nothing, between spans of any types.
    }
    if (count == 1 && to.type().bytes() <= Long.BYTES) {
      setElement(to, toIndex, element(from, fromIndex));
    } else if (from.isContiguous() && to.isContiguous()) {
      copyRun(from, fromIndex, to, toIndex, count);
    } else if (to.isContiguous()) {
      long at = to.byteOffset(toIndex);
      StridedCopy.move(from, fromIndex, count, arrayOf(to), segmentOf(to), at, true);
    } else if (from.isContiguous()) {
      long at = from.byteOffset(fromIndex);
      StridedCopy.move(to, toIndex, count, arrayOf(from), segmentOf(from), at, false);
    } else {
      StridedCopy.between(from, fromIndex, to, toIndex, count);
    }
  }

  private static void copyRun(Span from, long fromIndex, Span to, long toIndex, long count) {
    Object source = arrayOf(from);
    Object target = arrayOf(to);
    if (source == null || target == null) {
      INSTANCE.pack(from, fromIndex, count, segmentOf(to), to.byteOffset(toIndex));
    } else {
      System.arraycopy(
          source, arrayIndex(from, fromIndex), target, arrayIndex(to, toIndex), (int) count);
    }
  }

  /** Where in its array an element of a span is. */
  static int arrayIndex(Span span, long index) {
    return (int) (span.byteOffset(index) >> Integer.numberOfTrailingZeros(span.type().bytes()));
  }

  // Many messages are one number, for which a segment copy is mostly overhead.
  static long element(Span span, long index) {
    return ((HostMemory) span.memory()).bits(span.type(), span.byteOffset(index));
  }

  static void setElement(Span span, long index, long bits) {
    ((HostMemory) span.memory()).setBits(span.type(), span.byteOffset(index), bits);
  }

  /** Copies between any two spans, also overlapping ones. */
  public static void copyBetweenSpaces(Span from, Span to) {
    boolean onHost = from.isOnHost() && to.isOnHost();
    // A single segment copy copes with overlap by itself.
    boolean clobbers = !(onHost && from.isContiguous() && to.isContiguous()) && from.overlaps(to);
    if (onHost && !clobbers) {
      copy(from, 0, to, 0, from.length());
    } else if (!clobbers && from.memory().space().equals(to.memory().space())) {
      try (Workspace workspace = to.memory().space().openWorkspace()) {
        workspace.copy(from, 0, to, 0, from.length());
      }
    } else if (!onHost && from.isOnHost() && from.isContiguous()) {
      to.memory().space().unpack(from.segment(), 0, to, 0, from.length());
    } else if (!onHost && to.isOnHost() && to.isContiguous()) {
      from.memory().space().pack(from, 0, from.length(), to.segment(), 0);
    } else {
      copyInSteps(from, to, clobbers ? from.length() : Math.min(from.length(), STAGING_ELEMENTS));
    }
  }

  private static void copyInSteps(Span from, Span to, long step) {
    MemorySegment staging = zeros(from.type(), step).segment();
    for (long done = 0; done < from.length(); done += step) {
      long count = Math.min(step, from.length() - done);
      from.memory().space().pack(from, done, count, staging, 0);
      to.memory().space().unpack(staging, 0, to, done, count);
    }
  }

  public static Span zeros(ElementType type, long length) {
    long longest = Long.MAX_VALUE / type.bytes();
    if (length < 0 || length > longest) {
      throw new IllegalArgumentException(
          "Span.zeros: length %d is outside 0..%d".formatted(length, longest));
    }
    long parts = Storage.isPair(type) ? 2 * length : length;
    if (parts > MAX_ARRAY_LENGTH) {
      return Span.of(Arena.ofAuto().allocate(length * type.bytes(), Long.BYTES), type);
    }
    int size = (int) parts;
    Span array =
        switch (Storage.of(type)) {
          case BYTES -> Span.of(new byte[size]);
          case SHORTS -> Span.of(new short[size]);
          case INTS -> Span.of(new int[size]);
          case LONGS -> Span.of(new long[size]);
          case FLOATS -> Span.of(new float[size]);
          case DOUBLES -> Span.of(new double[size]);
        };
    return array.type() == type ? array : Span.of(array.memory(), type);
  }

  static @Nullable Object arrayOf(Span span) {
    return ((HostMemory) span.memory()).array();
  }

  static MemorySegment segmentOf(Span span) {
    return ((HostMemory) span.memory()).segment();
  }
}
