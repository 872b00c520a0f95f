package dev.tutti.codec;

import java.io.IOException;
import java.util.Comparator;

/** A length and chars, rather than UTF-8, which has no form for half a surrogate pair. */
public record StringFormat() implements Format<String> {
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
    out.writeChars(text);
  }

  @Override
  public String read(MessageInput in) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int left = in.readLength("a string", Character.BYTES); left > 0; left--) {
      text.append(in.readChar());
    }
    return text.toString();
  }

  @Override
  public Comparator<String> naturalOrder() {
    return Comparator.naturalOrder();
  }
}
