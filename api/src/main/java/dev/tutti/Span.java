package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.host.HostMemory;
import dev.tutti.host.HostSpace;
import dev.tutti.spi.Memory;
import dev.tutti.spi.Unstable;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;

/**
 * A typed view of elements in a Java array, a memory segment, a buffer or another memory space.
 *
 * <p>A span never copies: writes through it show in the memory it views. While a request that uses
 * it is pending, its elements belong to the library.
 */
public final class Span {
  private final Memory memory;
  private final ElementType type;
  private final long length;

  // Element i is number (phase + i) of a sequence of blocks whose first starts at element `origin`
  // of the memory. A contiguous span has a blockLength of 0.
  private final long origin;
  private final long phase;
  private final long blockLength;
  private final long stride;

  private Span(
      Memory memory,
      ElementType type,
      long length,
      long origin,
      long phase,
      long blockLength,
      long stride) {
    this.memory = memory;
    this.type = type;
    this.length = length;
    this.origin = origin;
    this.phase = phase;
    this.blockLength = blockLength;
    this.stride = stride;
  }

  /** Views a whole array. */
  public static Span of(byte[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.BYTE);
  }

  /** Views a whole array. */
  public static Span of(short[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.SHORT);
  }

  /** Views a whole array. */
  public static Span of(int[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.INT);
  }

  /** Views a whole array. */
  public static Span of(long[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.LONG);
  }

  /** Views a whole array. */
  public static Span of(float[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.FLOAT);
  }

  /** Views a whole array. */
  public static Span of(double[] array) {
    return of(new HostMemory(MemorySegment.ofArray(present(array)), array), ElementType.DOUBLE);
  }

  /** Views a segment as elements in native byte order. It need not be aligned. */
  public static Span of(MemorySegment segment, ElementType type) {
    requireNonNull(segment, "Span.of: the segment is null");
    return of(new HostMemory(segment, null), type);
  }

  /** Views the bytes from a buffer's position to its limit, neither of which moves. */
  public static Span of(ByteBuffer buffer) {
    return of(buffer, ElementType.BYTE);
  }

  /** Views a buffer's remaining bytes as wider elements, which needs native byte order. */
  public static Span of(ByteBuffer buffer, ElementType type) {
    return ofBuffer(buffer, buffer.order(), type);
  }

  /** Views the elements from position to limit of a buffer in native byte order. */
  public static Span of(ShortBuffer buffer) {
    return ofBuffer(buffer, buffer.order(), ElementType.SHORT);
  }

  /** Views the elements from position to limit of a buffer in native byte order. */
  public static Span of(IntBuffer buffer) {
    return ofBuffer(buffer, buffer.order(), ElementType.INT);
  }

  /** Views the elements from position to limit of a buffer in native byte order. */
  public static Span of(LongBuffer buffer) {
    return ofBuffer(buffer, buffer.order(), ElementType.LONG);
  }

  /** Views the elements from position to limit of a buffer in native byte order. */
  public static Span of(FloatBuffer buffer) {
    return ofBuffer(buffer, buffer.order(), ElementType.FLOAT);
  }

  /** Views the elements from position to limit of a buffer in native byte order. */
  public static Span of(DoubleBuffer buffer) {
    return ofBuffer(buffer, buffer.order(), ElementType.DOUBLE);
  }

  /** Views memory of any space. This is how a provider makes its spans. */
  @Unstable
  public static Span of(Memory memory, ElementType type) {
    long bytes = memory.byteSize();
    int shift = Integer.numberOfTrailingZeros(type.bytes());
    if (bytes >> shift << shift != bytes) {
      throw new IllegalArgumentException(
          "Span.of: %d bytes are not a whole number of %ss of %d bytes"
              .formatted(bytes, type, type.bytes()));
    }
    Memory viewed = memory instanceof HostMemory host ? host.viewedAs(type) : memory;
    return new Span(viewed, type, bytes >> shift, 0, 0, 0, 0);
  }

  /** New zeroed elements that the garbage collector frees: an array, where one is long enough. */
  public static Span zeros(ElementType type, long length) {
    return HostSpace.zeros(type, length);
  }

  private static <A> A present(A array) {
    return requireNonNull(array, "Span.of: the array is null");
  }

  private static Span ofBuffer(Buffer buffer, ByteOrder order, ElementType type) {
    if (type != ElementType.BYTE && !order.equals(ByteOrder.nativeOrder())) {
      throw new IllegalArgumentException(
          ("Span.of: the buffer's %ss are %s, but this machine is %s;"
                  + " call order(ByteOrder.nativeOrder()) on the ByteBuffer before filling it")
              .formatted(type, order, ByteOrder.nativeOrder()));
    }
    return of(MemorySegment.ofBuffer(buffer), type);
  }

  /** What the elements are. */
  public ElementType type() {
    return type;
  }

  /** The number of elements. */
  public long length() {
    return length;
  }

  /** The size of the elements, without the gaps of a strided span. */
  public long byteSize() {
    return length * type.bytes();
  }

  /** Views {@code length} elements from index {@code offset}. */
  public Span slice(long offset, long length) {
    if (offset < 0 || length < 0 || length > this.length - offset) {
      throw new IndexOutOfBoundsException(
          "slice: offset %d and length %d do not fit in %s".formatted(offset, length, this));
    }
    return isContiguous()
        ? new Span(memory, type, length, origin + offset, 0, 0, 0)
        : new Span(memory, type, length, origin, phase + offset, blockLength, stride);
  }

  /**
   * Views {@code count} blocks of {@code blockLength} elements, whose starts are {@code stride}
   * elements apart. Column c of a row-major matrix is {@code matrix.slice(c, matrix.length() -
   * c).strided(rows, 1, columns)}.
   */
  public Span strided(long count, long blockLength, long stride) {
    if (!isContiguous()) {
      throw new IllegalArgumentException("strided: " + this + " is strided already");
    }
    if (blockLength < 0 || count < 0 || stride < blockLength) {
      throw new IllegalArgumentException(
          "strided: count %d and block length %d must be at least 0, and stride %d at least the block length"
              .formatted(count, blockLength, stride));
    }
    if (count == 0 || blockLength == 0) {
      return slice(0, 0);
    }
    if (blockLength > length || count - 1 > (length - blockLength) / stride) {
      throw new IndexOutOfBoundsException(
          "strided: %d blocks of %d at stride %d do not fit in %s"
              .formatted(count, blockLength, stride, this));
    }
    return count == 1 || stride == blockLength
        ? slice(0, count * blockLength)
        : new Span(memory, type, count * blockLength, origin, 0, blockLength, stride);
  }

  /** Whether the elements lie side by side, as they do unless the span is strided. */
  public boolean isContiguous() {
    return blockLength == 0;
  }

  /** Whether the elements are in the JVM's heap or the process's own memory. */
  public boolean isOnHost() {
    return memory instanceof HostMemory;
  }

  /** The same elements as a segment. The span must be contiguous and on the host. */
  public MemorySegment segment() {
    if (memory instanceof HostMemory host && isContiguous()) {
      return host.segment().asSlice(byteOffset(0), byteSize());
    }
    throw new IllegalStateException("segment: " + this + " is not contiguous host memory");
  }

  /** Whether some byte belongs to both spans. */
  public boolean overlaps(Span other) {
    return Overlap.between(this, other);
  }

  /** Copies all elements to the start of a span of the same type, in any memory space. */
  public void copyTo(Span target) {
    if (target.type != type || target.length < length) {
      throw new IllegalArgumentException("copyTo: " + this + " does not fit in " + target);
    }
    HostSpace.copyBetweenSpaces(this, target);
  }

  /** The same elements, side by side in new host memory. */
  public Span copy() {
    Span copy = zeros(type, length);
    copyTo(copy);
    return copy;
  }

  /** Reads an element of a span of bytes. */
  public byte getByte(long index) {
    return (byte) bits(ElementType.BYTE, index);
  }

  /** Writes an element of a span of bytes. */
  public void setByte(long index, byte value) {
    setBits(ElementType.BYTE, index, value);
  }

  /** Copies a span of bytes to a new array. */
  public byte[] toByteArray() {
    byte[] array = new byte[arrayLength(ElementType.BYTE)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of shorts. */
  public short getShort(long index) {
    return (short) bits(ElementType.SHORT, index);
  }

  /** Writes an element of a span of shorts. */
  public void setShort(long index, short value) {
    setBits(ElementType.SHORT, index, value);
  }

  /** Copies a span of shorts to a new array. */
  public short[] toShortArray() {
    short[] array = new short[arrayLength(ElementType.SHORT)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of ints. */
  public int getInt(long index) {
    return (int) bits(ElementType.INT, index);
  }

  /** Writes an element of a span of ints. */
  public void setInt(long index, int value) {
    setBits(ElementType.INT, index, value);
  }

  /** Copies a span of ints to a new array. */
  public int[] toIntArray() {
    int[] array = new int[arrayLength(ElementType.INT)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of longs. */
  public long getLong(long index) {
    return bits(ElementType.LONG, index);
  }

  /** Writes an element of a span of longs. */
  public void setLong(long index, long value) {
    setBits(ElementType.LONG, index, value);
  }

  /** Copies a span of longs to a new array. */
  public long[] toLongArray() {
    long[] array = new long[arrayLength(ElementType.LONG)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of floats. */
  public float getFloat(long index) {
    return Float.intBitsToFloat((int) bits(ElementType.FLOAT, index));
  }

  /** Writes an element of a span of floats. */
  public void setFloat(long index, float value) {
    setBits(ElementType.FLOAT, index, Float.floatToRawIntBits(value));
  }

  /** Copies a span of floats to a new array. */
  public float[] toFloatArray() {
    float[] array = new float[arrayLength(ElementType.FLOAT)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of doubles. */
  public double getDouble(long index) {
    return Double.longBitsToDouble(bits(ElementType.DOUBLE, index));
  }

  /** Writes an element of a span of doubles. */
  public void setDouble(long index, double value) {
    setBits(ElementType.DOUBLE, index, Double.doubleToRawLongBits(value));
  }

  /** Copies a span of doubles to a new array. */
  public double[] toDoubleArray() {
    double[] array = new double[arrayLength(ElementType.DOUBLE)];
    copyTo(of(array));
    return array;
  }

  /** For providers: the memory that this span views. */
  @Unstable
  public Memory memory() {
    return memory;
  }

  /** For providers: where in {@link #memory()} an element starts. The index is not checked. */
  @Unstable
  public long byteOffset(long index) {
    if (isContiguous()) {
      return (origin + index) * type.bytes();
    }
    long position = phase + index;
    return (origin + position / blockLength * stride + position % blockLength) * type.bytes();
  }

  /** For providers: how many elements lie side by side from {@code index} on. */
  @Unstable
  public long runLength(long index) {
    long rest = length - index;
    return isContiguous() ? rest : Math.min(rest, blockLength - (phase + index) % blockLength);
  }

  /** The type and length, such as {@code double[8]}. */
  @Override
  public String toString() {
    String space = isOnHost() ? "" : " in " + memory.space().name();
    return (isContiguous() ? "" : "strided ") + type + "[" + length + "]" + space;
  }

  /** An element of any type; integers are sign-extended. */
  private long bits(ElementType expected, long index) {
    requireType(expected);
    Objects.checkIndex(index, length);
    if (memory instanceof HostMemory host) {
      return host.bits(expected, byteOffset(index));
    }
    Span copy = zeros(type, 1);
    slice(index, 1).copyTo(copy);
    return copy.bits(type, 0);
  }

  void setBits(ElementType expected, long index, long bits) {
    requireType(expected);
    Objects.checkIndex(index, length);
    if (memory instanceof HostMemory host) {
      host.setBits(expected, byteOffset(index), bits);
    } else {
      Span copy = zeros(type, 1);
      copy.setBits(type, 0, bits);
      copy.copyTo(slice(index, 1));
    }
  }

  private int arrayLength(ElementType expected) {
    requireType(expected);
    if (length > HostSpace.MAX_ARRAY_LENGTH) {
      throw new IllegalStateException(
          "%s is longer than the longest array, %d".formatted(this, HostSpace.MAX_ARRAY_LENGTH));
    }
    return (int) length;
  }

  private void requireType(ElementType expected) {
    if (type != expected) {
      throw new IllegalStateException(this + " does not hold " + expected + "s");
    }
  }
}
