package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.codec.Derivation;
import dev.tutti.codec.Format;
import dev.tutti.codec.HandWrittenFormat;
import dev.tutti.codec.MessageInput;
import dev.tutti.codec.MessageOutput;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A codec that the library made. Inside another such codec, only its format is used. */
record ReadyCodec<T>(Format<T> format) implements Codec<T> {
  static <T> Codec<T> derive(
      String method,
      Class<? super T> type,
      List<Codec<?>> arguments,
      Map<Class<?>, Codec<?>> codecs) {
    requireNonNull(type, method + ": the class is null");
    String call = method + "(" + type.getSimpleName() + ")";
    List<Format<?>> argumentFormats = new ArrayList<>();
    for (Codec<?> argument : arguments) {
      argumentFormats.add(formatOf(argument, call));
    }
    Map<Class<?>, Format<?>> given = new HashMap<>();
    requireNonNull(codecs, call + ": the map of codecs is null")
        .forEach((key, codec) -> given.put(key, givenFormat(key, codec, call)));
    return new ReadyCodec<>(new Derivation(call, given).<T>derive(type, argumentFormats));
  }

  static <T> Format<T> formatOf(Codec<T> codec, String call) {
    return formatOf(codec, Object.class, call);
  }

  private static <T> Format<T> formatOf(Codec<T> codec, Class<?> type, String call) {
    requireNonNull(codec, call + ": a codec is null");
    return codec instanceof ReadyCodec<T> ready
        ? ready.format
        : new HandWrittenFormat<T>(type, codec::write, codec::read);
  }

  private static Format<?> givenFormat(Class<?> type, Codec<?> codec, String call) {
    requireNonNull(type, call + ": a class in the map of codecs is null");
    if (type.isPrimitive()) {
      throw new IllegalArgumentException(
          "%s: the codec of the primitive %s cannot be replaced".formatted(call, type));
    }
    Format<?> format = formatOf(codec, type, call);
    if (format.type() != type) {
      throw new IllegalArgumentException(
          "%s: the codec given for %s is one for %s"
              .formatted(call, type.getName(), format.type().getName()));
    }
    return format;
  }

  @Override
  public void write(T value, DataOutput out) throws IOException {
    MessageOutput.writeWhole(format, value, out);
  }

  @Override
  public T read(DataInput in) throws IOException {
    return MessageInput.readWhole(format, in);
  }

  @Override
  public String toString() {
    return "Codec of " + format.type().getSimpleName();
  }
}
