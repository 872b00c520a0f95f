package dev.tutti.codec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Comparator;

/** A length and chars, rather than UTF-8, which has no form for half a surrogate pair. */
public record StringFormat() implements Format<String> {
  private static final ValueLayout.OfChar CHAR =
      ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

  @Override
  public Class<?> type() {
    return String.class;
  }

  @Override
  public String shape() {
    return "String";
  }

  @Override
  public void write(String text, MessageOutput out) throws IOException {
    out.writeInt(text.length());
    out.writeArray(text.toCharArray(), text.length(), CHAR);
  }

  @Override
  public String read(MessageInput in) throws IOException {
    int length = in.readLength("a string", Character.BYTES);
    MemorySegment bytes = in.readBytes(length * Character.BYTES);
    return new String(bytes.toArray(CHAR));
  }

  @Override
  public Comparator<String> naturalOrder() {
    return Comparator.naturalOrder();
  }
}
