package dev.tutti.index;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.copy.IndexArrays;
import dev.tutti.spi.Steps;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Some items of a span, in an order. Consecutive items are a run, which has no indices and needs no
 * packing.
 */
final class Selection {
  static final Selection EMPTY = run(0, 0);

  private final long first;
  private final long count;
  private final @Nullable Span indices;

  private Selection(long first, long count, @Nullable Span indices) {
    this.first = first;
    this.count = count;
    this.indices = indices;
  }

  static Selection run(long first, long count) {
    return new Selection(first, count, null);
  }

  static Selection of(long[] items) {
    boolean consecutive = true;
    long highest = 0;
    for (int i = 0; i < items.length; i++) {
      consecutive &= items[i] - i == items[0];
      highest = Math.max(highest, items[i]);
    }
    if (consecutive) {
      return items.length == 0 ? EMPTY : run(items[0], items.length);
    }
    Span indices =
        highest > Integer.MAX_VALUE ? Span.of(items) : Span.of(IndexArrays.narrow(items));
    return new Selection(0, items.length, indices);
  }

  long count() {
    return count;
  }

  boolean isRun() {
    return indices == null;
  }

  /** Where a run starts. */
  long first() {
    return first;
  }

  long[] items() {
    if (indices != null) {
      return Indices.read(indices, "indices");
    }
    long[] items = new long[Math.toIntExact(count)];
    for (int i = 0; i < items.length; i++) {
      items[i] = first + i;
    }
    return items;
  }

  /** Copies the items side by side. Unless this is a run, the spans share a memory space. */
  void read(Steps steps, Span data, Span packed, long packedIndex, int width) {
    if (indices == null) {
      steps.copy(data, first * width, packed, packedIndex, count * width);
    } else {
      steps.gather(data, indices, packed, packedIndex, width);
    }
  }

  /** The reverse of {@link #read}. Given an op, it combines with the items instead, in order. */
  void write(Steps steps, @Nullable Op op, Span packed, long packedIndex, Span data, int width) {
    long start = first * width;
    if (indices == null) {
      if (op == null) {
        steps.copy(packed, packedIndex, data, start, count * width);
      } else {
        steps.reduce(op, data, start, packed, packedIndex, data, start, count * width);
      }
    } else if (op == null) {
      steps.scatter(packed, packedIndex, indices, data, width);
    } else {
      steps.scatterReduce(op, packed, packedIndex, indices, data, width);
    }
  }

  /** Collects runs, and lists their items only once they stop following one another. */
  static final class Builder {
    private long first;
    private long count;
    private LongStream.@Nullable Builder listed;

    void add(long start, long length) {
      if (count == 0) {
        first = start;
      }
      long total = count + length;
      if (listed != null || start != first + count) {
        Indices.requireListable(total);
        if (listed == null) {
          listed = LongStream.builder();
          LongStream.range(first, first + count).forEach(listed);
        }
        for (long item = start; item < start + length; item++) {
          listed.add(item);
        }
      }
      count = total;
    }

    Selection build() {
      return listed == null ? run(first, count) : of(listed.build().toArray());
    }
  }
}
