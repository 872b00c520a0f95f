package dev.tutti.simulator.search;

import dev.tutti.Blocks;
import dev.tutti.Message;
import dev.tutti.Span;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stands in for a part of a rank's result whose own {@code equals} compares identity. */
public final class Contents {
  private final String label;
  private final Object value;

  private Contents(String label, Object value) {
    this.label = label;
    this.value = value;
  }

  /** The result in a form that is equal to another's if the contents are. Spans are copied. */
  public static @Nullable Object of(@Nullable Object result) {
    return switch (result) {
      case null -> null;
      case Span span -> ofSpan(span);
      case Blocks blocks ->
          IntStream.range(0, blocks.size()).mapToObj(rank -> ofSpan(blocks.block(rank))).toList();
      case Message message ->
          new Contents(
              "from rank %d with tag %d: ".formatted(message.source(), message.tag()),
              ofSpan(message.data()));
      case Optional<?> optional -> optional.map(Contents::of);
      case List<?> list -> list.stream().map(Contents::of).toList();
      case Object[] array -> of(Arrays.asList(array));
      case Map<?, ?> map -> {
        Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, item) -> copy.put(key, of(item)));
        yield copy;
      }
      default -> result.getClass().isArray() ? new Contents("", result) : result;
    };
  }

  private static Contents ofSpan(Span span) {
    Object elements = span.copy().segment().heapBase().orElseThrow();
    return new Contents(span.type() + "s ", elements);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Contents that
        && label.equals(that.label)
        && Objects.deepEquals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {label, value});
  }

  @Override
  public String toString() {
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return label + inBrackets.substring(1, inBrackets.length() - 1);
  }
}
