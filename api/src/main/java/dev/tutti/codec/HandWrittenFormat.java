package dev.tutti.codec;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A user's codec inside a ready one. A mark follows its bytes, so that the value takes at least one
 * byte, and so that a reader which does not match its writer is mostly blamed at once.
 */
public record HandWrittenFormat<T>(Class<?> type, Writer<T> writer, Reader<T> reader)
    implements Format<T> {
  private static final int END_MARK = 0xA5;

  /** The writing half of the codec. */
  public interface Writer<T> {
    void write(T value, DataOutput out) throws IOException;
  }

  /** The reading half of the codec. */
  public interface Reader<T> {
    T read(DataInput in) throws IOException;
  }

  @Override
  public String shape() {
    return "custom";
  }

  @Override
  public void write(T value, MessageOutput out) throws IOException {
    out.nesting.enter();
    writer.write(value, out);
    out.writeByte(END_MARK);
    out.nesting.leave();
  }

  @Override
  public T read(MessageInput in) throws IOException {
    in.nesting.enter();
    T value = reader.read(in);
    if (value == null) {
      throw FormatException.damaged("a hand-written codec returned null");
    }
    if (in.readUnsignedByte() != END_MARK) {
      throw FormatException.damaged("a hand-written codec read more or less than was written");
    }
    in.nesting.leave();
    return value;
  }
}
