package dev.tutti.simulator.check;

import dev.tutti.Span;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the items whose spans overlap a given one, without looking at the others. */
final class SpanIndex<T> {
  /** Spans in one array, or outside the heap, whose reach in bytes has so many bits. */
  private record Shelf(@Nullable Object array, int bits) {}

  // Arrays are equal only to themselves.
  private final Map<Shelf, NavigableMap<Long, Map<T, List<Span>>>> shelves = new LinkedHashMap<>();
  private long bitsInUse;

  void add(Span span, T item) {
    if (span.length() > 0) {
      Shelf shelf = shelfOf(span);
      bitsInUse |= 1L << shelf.bits;
      shelves
          .computeIfAbsent(shelf, _ -> new TreeMap<>())
          .computeIfAbsent(startOf(span), _ -> new LinkedHashMap<>(2))
          .computeIfAbsent(item, _ -> new ArrayList<>(1))
          .add(span);
    }
  }

  void remove(Span span, T item) {
    if (span.length() > 0) {
      shelves.computeIfPresent(
          shelfOf(span),
          (_, byStart) -> {
            byStart.computeIfPresent(
                startOf(span),
                (_, items) -> items.remove(item) != null && items.isEmpty() ? null : items);
            return byStart.isEmpty() ? null : byStart;
          });
    }
  }

  Optional<T> overlapping(Span span) {
    return span.length() == 0 ? Optional.empty() : overlapping(span, shelvesNear(span));
  }

  private Optional<T> overlapping(Span span, Collection<Shelf> near) {
    for (Shelf shelf : near) {
      var byStart = shelves.getOrDefault(shelf, Collections.emptyNavigableMap());
      for (Map<T, List<Span>> items :
          byStart.subMap(startOf(span) - (1L << shelf.bits), endOf(span)).values()) {
        for (Map.Entry<T, List<Span>> item : items.entrySet()) {
          if (item.getValue().stream().anyMatch(span::overlaps)) {
            return Optional.of(item.getKey());
          }
        }
      }
    }
    return Optional.empty();
  }

  /** A read-only view hides its array, so it is on a shelf without one, and may be of any. */
  private Collection<Shelf> shelvesNear(Span span) {
    MemorySegment segment = span.memory().segment();
    if (segment != null && segment.isReadOnly() && !segment.isNative()) {
      return shelves.keySet();
    }
    List<Shelf> near = new ArrayList<>();
    for (long rest = shelves.isEmpty() ? 0 : bitsInUse; rest != 0; rest &= rest - 1) {
      near.add(new Shelf(arrayOf(span), Long.numberOfTrailingZeros(rest)));
      near.add(new Shelf(null, Long.numberOfTrailingZeros(rest)));
    }
    return near;
  }

  private static Shelf shelfOf(Span span) {
    return new Shelf(
        arrayOf(span), Long.SIZE - Long.numberOfLeadingZeros(endOf(span) - startOf(span) - 1));
  }

  private static @Nullable Object arrayOf(Span span) {
    MemorySegment segment = span.memory().segment();
    return segment == null ? null : segment.heapBase().orElse(null);
  }

  private static long startOf(Span span) {
    return span.memory().address() + span.byteOffset(0);
  }

  private static long endOf(Span span) {
    return span.memory().address() + span.byteOffset(span.length() - 1) + span.type().bytes();
  }
}
