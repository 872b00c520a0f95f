package dev.tutti.compat.datatype;

import static java.lang.Math.addExact;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

import dev.tutti.ElementType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a datatype means: which elements an item has, and where. Places are in bytes, and a
 * reference to an object counts as one byte. A map is a tree no larger than its description.
 */
public final class TypeMap {
  /** So many blocks, a stride apart, each of {@code blockLength} adjacent items of a type. */
  public record Part(long displacement, long blocks, long stride, long blockLength, TypeMap type) {
    long items() {
      return multiplyExact(blocks, blockLength);
    }

    /** The displacement of the lowest item. */
    long lowest() {
      return addExact(displacement, addExact(min(0, acrossBlocks()), min(0, acrossBlock())));
    }

    long highest() {
      return addExact(displacement, addExact(max(0, acrossBlocks()), max(0, acrossBlock())));
    }

    private long acrossBlocks() {
      return multiplyExact(blocks - 1, stride);
    }

    private long acrossBlock() {
      return multiplyExact(blockLength - 1, type.extent());
    }
  }

  /** Is shown adjacent bytes. */
  @FunctionalInterface
  public interface RunVisitor {
    /** Returns whether to go on. */
    boolean visit(long offset, long bytes);
  }

  /** What the elements are, or {@code BYTE} if they differ. */
  public final ElementType element;

  public final boolean isMixed;
  public final boolean isObjects;

  /** If the elements are objects, what loads their classes first. */
  public final @Nullable ClassLoader loader;

  /** If the items are pairs of a value and a location, the type of the value. */
  public final @Nullable ElementType pairValue;

  /** The bytes of data in an item. */
  public final long size;

  public final Bounds bounds;

  /** Where the data of an item begins and ends. */
  public final long first;

  public final long end;

  private final List<Part> parts;
  private final long elements;
  private final boolean isOneRun;

  /** A basic type. */
  TypeMap(ElementType element, @Nullable ClassLoader loader) {
    this.element = element;
    this.loader = loader;
    isObjects = loader != null;
    isMixed = false;
    pairValue = null;
    size = element.bytes();
    bounds = Bounds.ofElement(element);
    first = 0;
    end = size;
    parts = List.of();
    elements = 1;
    isOneRun = true;
  }

  /** A derived type. None of its parts is without data. */
  TypeMap(List<Part> parts, Bounds bounds, @Nullable ElementType pairValue) {
    ElementType common = parts.isEmpty() ? ElementType.BYTE : parts.getFirst().type.element;
    long bytes = 0;
    long count = 0;
    long low = parts.isEmpty() ? 0 : Long.MAX_VALUE;
    long high = parts.isEmpty() ? 0 : Long.MIN_VALUE;
    boolean isRun = true;
    boolean differs = false;
    for (Part part : parts) {
      TypeMap type = part.type;
      long start = addExact(part.lowest(), type.first);
      isRun &=
          type.isOneRun(part.blockLength)
              && (part.blocks == 1 || part.stride == part.blockLength * type.size)
              && (bytes == 0 || start == high);
      differs |= type.isMixed || type.element != common;
      bytes = addExact(bytes, multiplyExact(part.items(), type.size));
      count += part.items() * type.elements;
      low = min(low, start);
      high = max(high, addExact(part.highest(), type.end));
    }
    element = differs ? ElementType.BYTE : common;
    isMixed = differs;
    loader = parts.isEmpty() ? null : parts.getFirst().type.loader;
    isObjects = loader != null;
    this.pairValue = pairValue;
    size = bytes;
    this.bounds = bounds;
    first = low;
    end = high;
    this.parts = parts;
    elements = count;
    isOneRun = isRun;
  }

  /** The distance from one item to the next. */
  public long extent() {
    return bounds.upper() - bounds.lower();
  }

  /** Where the data of so many items begins, counted from the first item's origin. */
  public long first(long count) {
    return addExact(first, min(0, multiplyExact(count - 1, extent())));
  }

  public long end(long count) {
    return addExact(end, max(0, multiplyExact(count - 1, extent())));
  }

  /** Whether the data of so many items has no gap, and lies in the order that it is sent in. */
  public boolean isOneRun(long count) {
    return isOneRun && (count <= 1 || extent() == size);
  }

  /** The data of so many items as equal runs at equal steps, if it is that simple. */
  public @Nullable Strides strides(long count) {
    if (isOneRun) {
      return Strides.ofRuns(count, size, extent(), element);
    }
    Part only = parts.getFirst();
    if (count != 1 || parts.size() != 1) {
      return null;
    }
    if (only.blocks == 1) {
      return only.type.strides(only.blockLength);
    }
    return only.type.isOneRun(only.blockLength)
        ? Strides.ofRuns(only.blocks, only.blockLength * only.type.size, only.stride, element)
        : null;
  }

  /** Shows the data of so many items in the order that it is sent in. False if told to stop. */
  public boolean forEachRun(long origin, long count, RunVisitor visitor) {
    if (size == 0 || count == 0) {
      return true;
    }
    if (isOneRun(count)) {
      return visitor.visit(origin + first, count * size);
    }
    for (long item = 0; item < count; item++) {
      if (!forEachRunOfItem(origin + item * extent(), visitor)) {
        return false;
      }
    }
    return true;
  }

  private boolean forEachRunOfItem(long origin, RunVisitor visitor) {
    if (isOneRun) {
      return visitor.visit(origin + first, size);
    }
    for (Part part : parts) {
      for (long block = 0; block < part.blocks; block++) {
        long start = origin + part.displacement + block * part.stride;
        if (!part.type.forEachRun(start, part.blockLength, visitor)) {
          return false;
        }
      }
    }
    return true;
  }

  /** How many basic elements a message of so many bytes has, or -1 if it ends inside one. */
  public long elementsIn(long bytes) {
    if (size == 0) {
      return 0;
    }
    long count = bytes / size * elements;
    long rest = bytes % size;
    for (int i = 0; i < parts.size() && rest > 0; i++) {
      TypeMap type = parts.get(i).type;
      long taken = min(rest, parts.get(i).items() * type.size);
      long inPart = type.elementsIn(taken);
      if (inPart < 0) {
        return -1;
      }
      count += inPart;
      rest -= taken;
    }
    return rest == 0 ? count : -1;
  }

  /** The bytes of a message of so many basic elements. */
  public long bytesOf(long count) {
    if (size == 0) {
      return 0;
    }
    long bytes = multiplyExact(count / elements, size);
    long rest = count % elements;
    for (Part part : parts) {
      long taken = min(rest, part.items() * part.type.elements);
      bytes += part.type.bytesOf(taken);
      rest -= taken;
    }
    return bytes;
  }
}
