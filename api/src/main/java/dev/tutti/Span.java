package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.host.BooleanMemory;
import dev.tutti.host.HostConversion;
import dev.tutti.host.HostMemory;
import dev.tutti.host.HostSpace;
import dev.tutti.kernel.Halves;
import dev.tutti.spi.Memory;
import dev.tutti.spi.Unstable;
import dev.tutti.storage.Storage;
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
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A typed view of elements in a Java array, a memory segment, a buffer or another memory space.
 *
 * <p>A span never copies: writes through it show in the memory it views. While a request that uses
 * it is pending, its elements belong to the library.
 *
 * {@snippet :
 * Span matrix = Span.of(new double[4 * 6]); // 4 rows of 6
 * Span firstColumn = matrix.strided(4, 1, 6);
 * comm.broadcast(firstColumn, 0);
 * }
 */
public final class Span {
  private final Memory memory;
  private final ElementType type;
  private final long length;

  // Element i is number (phase + i) of a sequence of blocks whose first starts at element `origin`
  // of the memory, or of `outer` if the blocks were cut from a strided span. A contiguous span has
  // a blockLength of 0.
  private final long origin;
  private final long phase;
  private final long blockLength;
  private final long stride;
  private final @Nullable Span outer;

  private Span(
      Memory memory,
      ElementType type,
      long length,
      long origin,
      long phase,
      long blockLength,
      long stride,
      @Nullable Span outer) {
    this.memory = memory;
    this.type = type;
    this.length = length;
    this.origin = origin;
    this.phase = phase;
    this.blockLength = blockLength;
    this.stride = stride;
    this.outer = outer;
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

  /** Views a whole array. */
  public static Span of(char[] array) {
    return of(MemorySegment.ofArray(present(array)), ElementType.CHAR);
  }

  /**
   * Views a whole array. Java has no segment of one, so the span is not {@linkplain #isOnHost on
   * the host}, though every call takes it.
   */
  public static Span of(boolean[] array) {
    return of(new BooleanMemory(present(array)), ElementType.BOOLEAN);
  }

  /** Views an array as the bits of {@link ElementType#FLOAT16} numbers. */
  public static Span ofFloat16(short[] bits) {
    return of(of(bits).memory, ElementType.FLOAT16);
  }

  /** Views an array as the bits of {@link ElementType#BFLOAT16} numbers. */
  public static Span ofBfloat16(short[] bits) {
    return of(of(bits).memory, ElementType.BFLOAT16);
  }

  /** Views real and imaginary parts, in turn, as half as many complex floats. */
  public static Span ofComplex(float[] parts) {
    return ofParts(of(parts), ElementType.COMPLEX_FLOAT);
  }

  /** Views real and imaginary parts, in turn, as half as many complex doubles. */
  public static Span ofComplex(double[] parts) {
    return ofParts(of(parts), ElementType.COMPLEX_DOUBLE);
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
    return new Span(viewed, type, bytes >> shift, 0, 0, 0, 0, null);
  }

  /** New zeroed elements that the garbage collector frees: an array, where one is long enough. */
  public static Span zeros(ElementType type, long length) {
    return HostSpace.zeros(type, length);
  }

  private static <A> A present(A array) {
    return requireNonNull(array, "Span.of: the array is null");
  }

  private static Span ofParts(Span parts, ElementType type) {
    if (parts.length % 2 != 0) {
      throw new IllegalArgumentException(
          "Span.ofComplex: %s has an odd length, but each number has two parts".formatted(parts));
    }
    return of(parts.memory, type);
  }

  private static Span ofBuffer(Buffer buffer, ByteOrder order, ElementType type) {
    if (type.bytes() > 1 && !order.equals(ByteOrder.nativeOrder())) {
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
        ? new Span(memory, type, length, origin + offset, 0, 0, 0, null)
        : new Span(memory, type, length, origin, phase + offset, blockLength, stride, outer);
  }

  /**
   * Views {@code count} blocks of {@code blockLength} elements, whose starts are {@code stride}
   * elements apart. Column c of a row-major matrix is {@code matrix.slice(c, matrix.length() -
   * c).strided(rows, 1, columns)}. This span may be strided itself.
   */
  public Span strided(long count, long blockLength, long stride) {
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
    long total = count * blockLength;
    if (count == 1 || stride == blockLength) {
      return slice(0, total);
    }
    if (isContiguous()) {
      return new Span(memory, type, total, origin, 0, blockLength, stride, null);
    }
    // Blocks that all lie alike within the present ones need no further level.
    if (stride % this.blockLength == 0 && blockLength <= restOfBlock(0)) {
      long wider = stride / this.blockLength * this.stride;
      return new Span(memory, type, total, position(0), 0, blockLength, wider, outer);
    }
    return new Span(memory, type, total, 0, 0, blockLength, stride, this);
  }

  /**
   * Views a box of the N-dimensional array that this span holds. Both are in row-major order, in
   * which the last axis varies fastest. The arrays have one entry for each axis, and are not kept.
   *
   * @param shape the array's extents, whose product is this span's length
   * @param start the box's lowest coordinates
   * @param size the box's extents
   */
  public Span box(long[] shape, long[] start, long[] size) {
    return Boxes.view(this, shape, start, size);
  }

  /**
   * Views complex numbers as twice as many floats or doubles, each real part before its imaginary
   * one. A span of any other type is its own parts.
   */
  public Span parts() {
    ElementType part = Storage.partOf(type);
    return part == type
        ? this
        : new Span(
            memory,
            part,
            2 * length,
            2 * origin,
            2 * phase,
            2 * blockLength,
            2 * stride,
            outer == null ? null : outer.parts());
  }

  /** Whether the elements lie side by side, as they do unless the span is strided. */
  public boolean isContiguous() {
    return blockLength == 0;
  }

  /**
   * Whether the elements are in memory that a segment can view: the JVM's heap, but for a {@code
   * boolean[]}, or the process's own memory.
   */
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

  /**
   * Like {@link #copyTo}, but also from floats to float16s or bfloat16s, and back. It rounds to the
   * nearest, with ties to even.
   */
  public void convertTo(Span target) {
    if (target.length < length) {
      throw new IllegalArgumentException("convertTo: " + this + " does not fit in " + target);
    }
    if (target.type == type) {
      copyTo(target);
    } else if (type == ElementType.FLOAT
        ? target.type.isHalf()
        : type.isHalf() && target.type == ElementType.FLOAT) {
      HostConversion.betweenSpaces(this, target.slice(0, length));
    } else {
      throw new IllegalArgumentException(
          "convertTo: %s cannot become %s; one must hold floats, and the other float16s or bfloat16s"
              .formatted(this, target));
    }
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

  /** Reads an element of a span of floats, float16s or bfloat16s. */
  public float getFloat(long index) {
    return type.isHalf()
        ? Halves.toFloat(type, (short) bits(type, index))
        : Float.intBitsToFloat((int) bits(ElementType.FLOAT, index));
  }

  /** Writes an element of a span of floats, or rounds it to one of float16s or bfloat16s. */
  public void setFloat(long index, float value) {
    if (type.isHalf()) {
      setBits(type, index, Halves.round(type, value));
    } else {
      setBits(ElementType.FLOAT, index, Float.floatToRawIntBits(value));
    }
  }

  /** Copies a span of floats, float16s or bfloat16s to a new array. */
  public float[] toFloatArray() {
    float[] array = new float[arrayLength(type.isHalf() ? type : ElementType.FLOAT)];
    convertTo(of(array));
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

  /** Reads an element of a span of booleans. */
  public boolean getBoolean(long index) {
    return bits(ElementType.BOOLEAN, index) != 0;
  }

  /** Writes an element of a span of booleans. */
  public void setBoolean(long index, boolean value) {
    setBits(ElementType.BOOLEAN, index, value ? 1 : 0);
  }

  /** Copies a span of booleans to a new array. */
  public boolean[] toBooleanArray() {
    boolean[] array = new boolean[arrayLength(ElementType.BOOLEAN)];
    copyTo(of(array));
    return array;
  }

  /** Reads an element of a span of chars. */
  public char getChar(long index) {
    return (char) bits(ElementType.CHAR, index);
  }

  /** Writes an element of a span of chars. */
  public void setChar(long index, char value) {
    setBits(ElementType.CHAR, index, value);
  }

  /** Copies a span of chars to a new array. */
  public char[] toCharArray() {
    char[] array = new char[arrayLength(ElementType.CHAR)];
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
    return outer == null ? position(index) * type.bytes() : outer.byteOffset(position(index));
  }

  /** For providers: how many elements lie side by side from {@code index} on. */
  @Unstable
  public long runLength(long index) {
    long rest = length - index;
    if (isContiguous()) {
      return rest;
    }
    long run = Math.min(rest, restOfBlock(index));
    return outer == null ? run : Math.min(run, outer.runLength(position(index)));
  }

  /**
   * For providers: how many elements from {@code index} on lie in equal blocks at equal steps, as
   * those of one plane of a box do. The first and the last of those blocks may be cut short.
   */
  @Unstable
  public long regularLength(long index) {
    if (outer == null) {
      return length - index;
    }
    long at = position(index);
    long end = at + outer.runLength(at) - origin;
    long before = end / stride * blockLength + Math.min(end % stride, blockLength);
    return Math.min(length, before - phase) - index;
  }

  /**
   * For providers: the layout from {@code index} on, as a phase, a block length and a gap for each
   * level of strides. To find how many elements after the one at {@code index} the i-th lies, do
   * {@code i += (phase + i) / blockLength * gap} for each level in turn.
   */
  @Unstable
  public long[] strideLevels(long index) {
    if (isContiguous()) {
      return new long[0];
    }
    long[] own = {(phase + index) % blockLength, blockLength, stride - blockLength};
    return outer == null
        ? own
        : LongStream.concat(LongStream.of(own), LongStream.of(outer.strideLevels(position(index))))
            .toArray();
  }

  /** The type and length, such as {@code double[8]}. */
  @Override
  public String toString() {
    String space = isOnHost() ? "" : " in " + memory.space().name();
    return (isContiguous() ? "" : "strided ") + type + "[" + length + "]" + space;
  }

  /** Where an element of a strided span is, in the outer span or else in the memory. */
  private long position(long index) {
    long place = phase + index;
    return origin + place / blockLength * stride + place % blockLength;
  }

  private long restOfBlock(long index) {
    return blockLength - (phase + index) % blockLength;
  }

  /** An element of up to eight bytes; integers are sign-extended. */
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
