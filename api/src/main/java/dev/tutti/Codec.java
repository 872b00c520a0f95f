package dev.tutti;

import static java.util.Objects.requireNonNull;

import dev.tutti.codec.ListFormat;
import dev.tutti.codec.MapFormat;
import dev.tutti.codec.OptionalFormat;
import dev.tutti.codec.SetFormat;
import dev.tutti.codec.StringFormat;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a value into bytes and back. Tutti never uses Java serialisation.
 *
 * <p>The codecs that this interface makes are immutable, and can be used by many threads at once.
 * They work on any {@link DataOutput} and {@link DataInput}, so a hand-written codec may call them.
 * In their values, only a record's component may be null.
 *
 * {@snippet :
 * record Particle(long id, double[] position) {}
 * Codec<Particle> codec = Codec.of(Particle.class);
 * List<Particle> all = comm.allgatherValues(new Particle(comm.rank(), new double[3]), codec);
 * }
 *
 * @param <T> the values' type
 */
public interface Codec<T> {
  /** Strings of any length, with every char kept. */
  Codec<String> STRING = new ReadyCodec<>(new StringFormat());

  /** Writes a value. */
  void write(T value, DataOutput out) throws IOException;

  /** Reads all that {@link #write} wrote. */
  T read(DataInput in) throws IOException;

  /** The writing half of a codec. */
  @FunctionalInterface
  interface Writer<T> {
    /** Writes a value. */
    void write(T value, DataOutput out) throws IOException;
  }

  /** The reading half of a codec. */
  @FunctionalInterface
  interface Reader<T> {
    /** Reads a value. */
    T read(DataInput in) throws IOException;
  }

  /** A codec made of two functions. */
  static <T> Codec<T> of(Writer<T> writer, Reader<T> reader) {
    requireNonNull(writer, "Codec.of: the writer is null");
    requireNonNull(reader, "Codec.of: the reader is null");
    return new Codec<>() {
      @Override
      public void write(T value, DataOutput out) throws IOException {
        writer.write(value, out);
      }

      @Override
      public T read(DataInput in) throws IOException {
        return reader.read(in);
      }
    };
  }

  /**
   * The codec of a primitive, a box, a string, an enum, an optional primitive, an array, a record,
   * or a sealed interface of records and enums. A record's components may be any of these, and also
   * lists, sets, maps, optionals and generic records of them. Make it once, and keep it.
   *
   * @throws IllegalArgumentException if a component has another type, or its module is not open
   */
  static <T> Codec<T> of(Class<T> type) {
    return of(type, Map.of());
  }

  /**
   * Like {@link #of(Class)}, with your own codecs for some classes.
   *
   * @param codecs the codec to use wherever exactly that class is declared, at any depth
   */
  static <T> Codec<T> of(Class<T> type, Map<Class<?>, Codec<?>> codecs) {
    return ReadyCodec.<T>derive("Codec.of", type, List.of(), codecs);
  }

  /**
   * Like {@link #of(Class)}, for a generic record or sealed interface: {@code Codec<Pair<String,
   * Long>> codec = Codec.ofGeneric(Pair.class, Codec.STRING, Codec.of(long.class))}.
   *
   * @param arguments a codec for each type parameter; the compiler cannot check that they fit
   */
  static <T> Codec<T> ofGeneric(Class<? super T> type, Codec<?>... arguments) {
    requireNonNull(arguments, "Codec.ofGeneric: the array of codecs is null");
    return ReadyCodec.<T>derive("Codec.ofGeneric", type, Arrays.asList(arguments), Map.of());
  }

  /** The codec of lists. It reads a new list that may be changed. */
  static <E> Codec<List<E>> listOf(Codec<E> element) {
    return new ReadyCodec<>(new ListFormat<>(ReadyCodec.formatOf(element, "Codec.listOf")));
  }

  /**
   * The codec of sets. It reads a new set that may be changed. That has the order of a sequenced
   * set, and for any other an order that depends only on the elements.
   */
  static <E> Codec<Set<E>> setOf(Codec<E> element) {
    return new ReadyCodec<>(new SetFormat<>(ReadyCodec.formatOf(element, "Codec.setOf")));
  }

  /** The codec of maps. It reads a new map that may be changed, ordered as by {@link #setOf}. */
  static <K, V> Codec<Map<K, V>> mapOf(Codec<K> key, Codec<V> value) {
    return new ReadyCodec<>(
        new MapFormat<>(
            ReadyCodec.formatOf(key, "Codec.mapOf"), ReadyCodec.formatOf(value, "Codec.mapOf")));
  }

  /** The codec of optionals. */
  static <E> Codec<Optional<E>> optionalOf(Codec<E> content) {
    return new ReadyCodec<>(new OptionalFormat<>(ReadyCodec.formatOf(content, "Codec.optionalOf")));
  }
}
