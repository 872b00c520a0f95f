package dev.tutti.compat.buffer;

import dev.tutti.Span;
import dev.tutti.compat.datatype.Strides;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A buffer, a count and a datatype, which are known to fit one another. */
public final class Data {
  private final UserBuffer buffer;
  private final long count;
  private final TypeMap type;

  // Made on first use. Threads may race for it, as all make the same immutable thing.
  private @Nullable Target inPlace;

  public Data(UserBuffer buffer, long count, TypeMap type) {
    if (count < 0) {
      throw ErrorClass.COUNT.error("the count %d is below 0", count);
    }
    if (count > 0 && type.size > 0) {
      buffer.requireRoom(count, type);
    }
    this.buffer = buffer;
    this.count = count;
    this.type = type;
  }

  public UserBuffer buffer() {
    return buffer;
  }

  public long count() {
    return count;
  }

  public TypeMap type() {
    return type;
  }

  public long byteSize() {
    return Math.multiplyExact(count, type.size);
  }

  /** As many items for each of so many ranks. */
  public Data times(int ranks) {
    return new Data(buffer, count * ranks, type);
  }

  /** So many items, from the item at an index on. */
  public Data block(long index, long items) {
    return new Data(buffer.plus(Math.multiplyExact(index, type.extent())), items, type);
  }

  /** The elements where they are, if a span can view them, and otherwise a copy. */
  public Span toSend() {
    Target own = inPlace();
    return own != null ? own.span() : packed();
  }

  /** Where the elements of a message for this data are to arrive. */
  public Target toReceive() {
    buffer.requireWritable();
    Target own = inPlace();
    return own != null ? own : new Target(zeros(), this::unpack);
  }

  /** The same, beside a span to send that is longer, and so dearer to copy. */
  public Target toReceiveApartFrom(Span send) {
    Target target = toReceive();
    return send.overlaps(target.span()) ? new Target(zeros(), this::unpack) : target;
  }

  /** A copy of the elements, side by side. */
  public Span packed() {
    Span copy = zeros();
    packInto(copy.segment());
    return copy;
  }

  /** Fills the segment, which has {@link #byteSize} bytes. */
  public void packInto(MemorySegment packed) {
    buffer.copyPacked(count, type, packed, /* isPacking= */ true);
  }

  /** Puts packed bytes in their places. If they are too few, the later places stay as they are. */
  public void unpack(MemorySegment packed) {
    buffer.requireWritable();
    buffer.copyPacked(count, type, packed, /* isPacking= */ false);
  }

  /** New memory for as many elements. */
  public Span zeros() {
    return Span.zeros(type.element, byteSize() / type.element.bytes());
  }

  private @Nullable Target inPlace() {
    Target known = inPlace;
    if (known == null) {
      Span view = view();
      known = view == null ? null : new Target(view, null);
      inPlace = known;
    }
    return known;
  }

  private @Nullable Span view() {
    long bytes = byteSize();
    if (bytes == 0 || type.isOneRun(count)) {
      return buffer.span(type.first, bytes, type.element);
    }
    Strides strides = type.strides(count);
    return strides == null
        ? null
        : buffer
            .span(type.first, type.end(count) - type.first, type.element)
            .strided(strides.runs(), strides.length(), strides.step());
  }
}
