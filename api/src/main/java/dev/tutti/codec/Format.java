package dev.tutti.codec;

import java.io.IOException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one type are laid out. A format is immutable: what it must remember about a
 * message is in the {@link MessageOutput} or {@link MessageInput}.
 *
 * <p>Every value takes at least one byte, so the bytes that are left bound any count. Journals hold
 * these bytes, so a released format cannot change.
 */
public interface Format<T> {
  /** The class of the values, or {@code Object} if that is unknown. */
  Class<?> type();

  /** The type as ranks compare it, such as {@code List<record>}. It names no class of the user. */
  String shape();

  void write(T value, MessageOutput out) throws IOException;

  T read(MessageInput in) throws IOException;

  /** An order that is the same in every run, if the values have one of their own. */
  default @Nullable Comparator<T> naturalOrder() {
    return null;
  }
}
