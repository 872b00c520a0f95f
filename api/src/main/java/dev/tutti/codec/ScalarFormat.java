package dev.tutti.codec;

import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A primitive or its box, as {@link java.io.DataOutput} writes it, but with a NaN's bits kept. */
@SuppressWarnings("ImmutableEnumChecker") // Layouts are immutable.
enum ScalarFormat implements Format<Object> {
  BOOLEAN(Boolean.class, ValueLayout.JAVA_BOOLEAN),
  BYTE(Byte.class, ValueLayout.JAVA_BYTE),
  CHAR(Character.class, ValueLayout.JAVA_CHAR_UNALIGNED),
  SHORT(Short.class, ValueLayout.JAVA_SHORT_UNALIGNED),
  INT(Integer.class, ValueLayout.JAVA_INT_UNALIGNED),
  LONG(Long.class, ValueLayout.JAVA_LONG_UNALIGNED),
  FLOAT(Float.class, ValueLayout.JAVA_FLOAT_UNALIGNED),
  DOUBLE(Double.class, ValueLayout.JAVA_DOUBLE_UNALIGNED);

  private final Class<?> box;
  final ValueLayout layout;

  ScalarFormat(Class<?> box, ValueLayout layout) {
    this.box = box;
    this.layout = layout;
  }

  static @Nullable ScalarFormat of(Class<?> type) {
    for (ScalarFormat format : values()) {
      if (type == format.box || type == format.layout.carrier()) {
        return format;
      }
    }
    return null;
  }

  @Override
  public Class<?> type() {
    return box;
  }

  @Override
  public String shape() {
    return box.getSimpleName();
  }

  @Override
  public void write(Object value, MessageOutput out) throws IOException {
    switch (this) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case BYTE -> out.writeByte((Byte) value);
      case CHAR -> out.writeChar((Character) value);
      case SHORT -> out.writeShort((Short) value);
      case INT -> out.writeInt((Integer) value);
      case LONG -> out.writeLong((Long) value);
      case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) value));
    }
  }

  @Override
  public Object read(MessageInput in) throws IOException {
    return switch (this) {
      case BOOLEAN -> in.readFlag();
      case BYTE -> in.readByte();
      case CHAR -> in.readChar();
      case SHORT -> in.readShort();
      case INT -> in.readInt();
      case LONG -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
    };
  }

  @Override
  @SuppressWarnings("unchecked") // Every box is comparable with its own kind.
  public Comparator<Object> naturalOrder() {
    return (left, right) -> ((Comparable<Object>) left).compareTo(right);
  }
}
