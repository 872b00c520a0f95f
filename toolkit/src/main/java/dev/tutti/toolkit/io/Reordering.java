package dev.tutti.toolkit.io;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Changes the order of the bytes or the axes of the elements in a buffer. */
final class Reordering {
  private Reordering() {}

  /** Converts in place between the machine's byte order and another, or back. */
  static void convertBytes(MemorySegment data, ElementType type, ByteOrder order) {
    int partBytes = Span.of(data, type).parts().type().bytes();
    if (partBytes > 1 && !order.equals(ByteOrder.nativeOrder())) {
      ValueLayout part =
          switch (partBytes) {
            case Short.BYTES -> ValueLayout.JAVA_SHORT;
            case Integer.BYTES -> ValueLayout.JAVA_INT;
            default -> ValueLayout.JAVA_LONG;
          };
      MemorySegment.copy(
          data, part.withOrder(order), 0, data, part, 0, data.byteSize() / partBytes);
    }
  }

  /** Copies an array of this shape, whose last axis is fastest, so that its first is fastest. */
  static void reverseAxes(MemorySegment from, MemorySegment to, long[] shape, int elementBytes) {
    long[] strides = new long[shape.length];
    for (int axis = 0; axis < shape.length; axis++) {
      strides[axis] = axis == 0 ? elementBytes : strides[axis - 1] * shape[axis - 1];
    }
    long[] index = new long[shape.length];
    for (long source = 0, target = 0; source < from.byteSize(); source += elementBytes) {
      MemorySegment.copy(from, source, to, target, elementBytes);
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        target += strides[axis];
        if (++index[axis] < shape[axis]) {
          break;
        }
        target -= index[axis] * strides[axis];
        index[axis] = 0;
      }
    }
  }
}
