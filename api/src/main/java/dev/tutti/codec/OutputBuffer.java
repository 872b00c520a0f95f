package dev.tutti.codec;

import dev.tutti.codec.FormatException.Reason;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of a message that is being written. Long arrays are only noted until {@link
 * #insertArrays}, when the size is known, so they are copied once and not each time it grows.
 */
final class OutputBuffer extends OutputStream {
  private static final int MOST_BYTES = Integer.MAX_VALUE - 8;
  private static final int FIRST_CAPACITY = 128;
  private static final int SHORTEST_POSTPONED = 1024;

  private record PostponedArray(int position, Object array, int length, ValueLayout element) {}

  private final List<PostponedArray> postponed = new ArrayList<>();
  private int postponedBytes;
  private byte[] bytes = new byte[FIRST_CAPACITY];
  private int size;

  @Override
  public void write(int value) throws FormatException {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int offset, int length) throws FormatException {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** The array must not change before {@link #insertArrays}. */
  void writeArray(Object array, int length, ValueLayout element) throws FormatException {
    int count = allowed(length * element.byteSize());
    if (count >= SHORTEST_POSTPONED) {
      postponed.add(new PostponedArray(size, array, length, element));
      postponedBytes += count;
    } else {
      reserve(count);
      MemorySegment.copy(array, 0, MemorySegment.ofArray(bytes), element, size, length);
      size += count;
    }
  }

  void insertArrays() {
    if (postponed.isEmpty()) {
      return;
    }
    int total = size + postponedBytes;
    byte[] target = total <= bytes.length ? bytes : new byte[capacityFor(total)];
    // From the back, so that bytes which move within one array are not overwritten first.
    int end = size;
    for (PostponedArray next : postponed.reversed()) {
      int position = next.position;
      System.arraycopy(bytes, position, target, position + postponedBytes, end - position);
      postponedBytes -= (int) (next.length * next.element.byteSize());
      long start = (long) position + postponedBytes;
      MemorySegment.copy(
          next.array, 0, MemorySegment.ofArray(target), next.element, start, next.length);
      end = position;
    }
    if (total > bytes.length) {
      System.arraycopy(bytes, 0, target, 0, end);
    }
    postponed.clear();
    bytes = target;
    size = total;
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  private void reserve(int count) throws FormatException {
    int needed = size + allowed(count);
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, capacityFor(needed));
    }
  }

  private int allowed(long count) throws FormatException {
    long total = count + size + postponedBytes;
    if (total > MOST_BYTES) {
      throw new FormatException(
          Reason.BAD_VALUE,
          "the value takes at least %d bytes, but the limit is %d".formatted(total, MOST_BYTES));
    }
    return (int) count;
  }

  private int capacityFor(int needed) {
    return Math.clamp(2L * bytes.length, needed, MOST_BYTES);
  }
}
