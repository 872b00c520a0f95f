package dev.tutti.codec;

import static java.util.Objects.requireNonNull;

import dev.tutti.codec.FormatException.Reason;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** A constant's name as a label, so that ranks which order the constants differently agree. */
final class EnumFormat implements Format<Enum<?>> {
  private final Class<?> type;
  private final Map<String, Enum<?>> constants = new HashMap<>();

  EnumFormat(Class<?> type) {
    this.type = type;
    for (Object each : requireNonNull(type.getEnumConstants())) {
      Enum<?> constant = (Enum<?>) each;
      constants.put(constant.name(), constant);
    }
  }

  @Override
  public Class<?> type() {
    return type;
  }

  @Override
  public String shape() {
    return "enum";
  }

  @Override
  public void write(Enum<?> constant, MessageOutput out) throws IOException {
    out.writeLabel(constant.name());
  }

  @Override
  public Enum<?> read(MessageInput in) throws IOException {
    String name = in.readLabel();
    Enum<?> constant = constants.get(name);
    if (constant == null) {
      throw new FormatException(
          Reason.OTHER_TYPE,
          "the sender's constant '%.200s' is not in %s here".formatted(name, type.getSimpleName()));
    }
    return constant;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // That is an enum's natural order.
  public Comparator<Enum<?>> naturalOrder() {
    return (left, right) -> Integer.compare(left.ordinal(), right.ordinal());
  }
}
