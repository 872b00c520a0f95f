package dev.tutti.codec;

import java.io.IOException;
import java.util.Optional;

/** A flag, and the content if there is any. */
public record OptionalFormat<E>(Format<E> content) implements Format<Optional<E>> {
  @Override
  public Class<?> type() {
    return Optional.class;
  }

  @Override
  public String shape() {
    return "Optional<" + content.shape() + ">";
  }

  @Override
  public void write(Optional<E> optional, MessageOutput out) throws IOException {
    out.writeBoolean(optional.isPresent());
    if (optional.isPresent()) {
      content.write(optional.get(), out);
    }
  }

  @Override
  public Optional<E> read(MessageInput in) throws IOException {
    return in.readFlag() ? Optional.of(content.read(in)) : Optional.empty();
  }
}
