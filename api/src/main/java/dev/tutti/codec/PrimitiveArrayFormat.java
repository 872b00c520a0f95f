package dev.tutti.codec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.ByteOrder;

/** A length and little-endian elements, which is a plain copy on the usual processors. */
final class PrimitiveArrayFormat implements Format<Object> {
  private final ValueLayout element;

  PrimitiveArrayFormat(ScalarFormat scalar) {
    element = scalar.layout.withOrder(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public Class<?> type() {
    return element.carrier().arrayType();
  }

  @Override
  public String shape() {
    return type().getSimpleName();
  }

  @Override
  public void write(Object array, MessageOutput out) throws IOException {
    int length = Array.getLength(array);
    out.writeInt(length);
    // Segments cannot copy booleans.
    if (array instanceof boolean[] flags) {
      for (boolean flag : flags) {
        out.writeBoolean(flag);
      }
    } else {
      out.writeArray(array, length, element);
    }
  }

  @Override
  public Object read(MessageInput in) throws IOException {
    int length = in.readLength("an array", element.byteSize());
    MemorySegment bytes = in.readBytes((int) (length * element.byteSize()));
    Object array = Array.newInstance(element.carrier(), length);
    if (array instanceof boolean[] flags) {
      for (int i = 0; i < length; i++) {
        flags[i] = bytes.get(ValueLayout.JAVA_BOOLEAN, i);
      }
    } else {
      MemorySegment.copy(bytes, element, 0, array, 0, length);
    }
    return array;
  }
}
