package dev.tutti.codec;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type that travels as another one: an array of objects, or an optional primitive. */
record ConvertedFormat<T, S>(
    Class<?> type, String shape, Format<S> sent, Function<T, S> toSent, Function<S, T> fromSent)
    implements Format<T> {

  static Format<Object[]> arrayOf(Format<Object> element) {
    return new ConvertedFormat<Object[], List<Object>>(
        element.type().arrayType(),
        element.shape() + "[]",
        new ListFormat<>(element),
        Arrays::asList,
        list -> list.toArray((Object[]) Array.newInstance(element.type(), list.size())));
  }

  static @Nullable Format<?> optionalPrimitive(Class<?> type) {
    if (type == OptionalInt.class) {
      return optional(
          OptionalInt.empty(),
          ScalarFormat.INT,
          OptionalInt::getAsInt,
          box -> OptionalInt.of((Integer) box));
    } else if (type == OptionalLong.class) {
      return optional(
          OptionalLong.empty(),
          ScalarFormat.LONG,
          OptionalLong::getAsLong,
          box -> OptionalLong.of((Long) box));
    } else if (type == OptionalDouble.class) {
      return optional(
          OptionalDouble.empty(),
          ScalarFormat.DOUBLE,
          OptionalDouble::getAsDouble,
          box -> OptionalDouble.of((Double) box));
    }
    return null;
  }

  private static <T> Format<T> optional(
      T empty, ScalarFormat content, Function<T, Object> unwrap, Function<Object, T> wrap) {
    return new ConvertedFormat<T, Optional<Object>>(
        empty.getClass(),
        empty.getClass().getSimpleName(),
        new OptionalFormat<>(content),
        value -> value.equals(empty) ? Optional.empty() : Optional.of(unwrap.apply(value)),
        sent -> sent.isPresent() ? wrap.apply(sent.get()) : empty);
  }

  @Override
  public void write(T value, MessageOutput out) throws IOException {
    sent.write(toSent.apply(value), out);
  }

  @Override
  public T read(MessageInput in) throws IOException {
    return fromSent.apply(sent.read(in));
  }
}
