package dev.tutti.toolkit.io;

import dev.tutti.ElementType;
import dev.tutti.toolkit.call.Shapes;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Where and how a file holds an array's elements.
 *
 * @param isFortranOrder whether the first axis is the fastest
 * @param offset the number of bytes before the first element
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and only copies are handed out.
public record FileLayout(
    ElementType type, long[] shape, ByteOrder order, boolean isFortranOrder, long offset) {
  /** Where the last element ends. */
  public long end() {
    return offset + Shapes.elementsOf(shape) * type.bytes();
  }

  @Override
  public String toString() {
    return type + Arrays.toString(shape);
  }
}
