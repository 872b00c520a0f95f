package dev.tutti.toolkit.sort;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.partition.Partition;
import dev.tutti.toolkit.call.Call;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Stable sorts of data that is spread over the ranks.
 *
 * <p>The input is the ranks' parts in rank order, and is not changed. So is the output, whose parts
 * are always those of {@link Partition#balanced}, whatever the keys and however the input was
 * spread. Equal keys keep their order, so the whole output does not depend on the rank count.
 *
 * {@snippet :
 * Span mine = Sort.keys(comm, Span.of(new long[] {7, comm.rank(), -2}));
 * }
 */
public final class Sort {
  private Sort() {}

  /**
   * Collectively sorts keys of any type but the complex ones, and returns this rank's part. The
   * order is that of {@link Arrays#sort}: -0.0 comes before 0.0, and NaNs are equal and last.
   */
  public static Span keys(Communicator comm, Span keys) {
    Call call = new Call(comm, "Sort.keys");
    long[] codes = KeyCodes.of(call, keys);
    call.requireSame("the type of the keys", keys.type().toString());

    long[] spare = new long[codes.length];
    RadixSort.sort(codes, spare, null);
    long[] counts = Splitters.countsByRank(call.comm(), codes);
    long[] arriving = call.comm().alltoall(Span.of(counts)).toLongArray();
    int length = Math.toIntExact(Arrays.stream(arriving).sum());
    long[] runs = length == spare.length ? spare : new long[length];
    call.comm().alltoallv(Blocks.of(Span.of(codes), counts), Blocks.of(Span.of(runs), arriving));
    long[] mine =
        SortedRuns.merge(runs, arriving, length == codes.length ? codes : new long[length]);
    return KeyCodes.toKeys(mine, keys.type());
  }

  /**
   * Like {@link #keys}, and each key takes its row along.
   *
   * @param rows one after another, of any type
   * @param width the number of elements in a row
   */
  public static SortedRows rows(Communicator comm, Span keys, Span rows, int width) {
    Call call = new Call(comm, "Sort.rows");
    long[] codes = KeyCodes.of(call, keys);
    if (width < 1 || call.present(rows, "the span of rows").length() != keys.length() * width) {
      throw call.invalid(
          "%s is not %d rows of the width %d, which must be at least 1"
              .formatted(rows, keys.length(), width));
    }
    call.requireSame(
        "the data", "%s keys with rows of %s[%d]".formatted(keys.type(), rows.type(), width));

    Span ordered = sortWithRows(codes, rows, width);
    long[] counts = Splitters.countsByRank(call.comm(), codes);
    // What arrives is in rank order, so a second stable sort keeps equal keys in theirs.
    long[] mine = call.comm().alltoallv(Blocks.of(Span.of(codes), counts)).span().toLongArray();
    long[] elements = Arrays.stream(counts).map(count -> count * width).toArray();
    Span myRows =
        sortWithRows(mine, call.comm().alltoallv(Blocks.of(ordered, elements)).span(), width);
    return new SortedRows(KeyCodes.toKeys(mine, keys.type()), myRows);
  }

  /**
   * Collectively sorts values, and returns decoded copies of this rank's part.
   *
   * @param order the same on every rank. It must not communicate.
   */
  public static <T> List<T> values(
      Communicator comm, List<? extends T> values, Codec<T> codec, Comparator<? super T> order) {
    Call call = new Call(comm, "Sort.values");
    call.present(codec, "the codec");
    List<T> sorted = new ArrayList<>(call.present(values, "the list of values"));
    if (sorted.contains(null)) {
      throw call.invalid("value " + sorted.indexOf(null) + " is null");
    }
    sorted.sort(call.present(order, "the comparator"));

    List<List<T>> parts = new ArrayList<>();
    int start = 0;
    for (long count : Splitters.countsByRank(call.comm(), sorted, codec, order)) {
      parts.add(sorted.subList(start, start + (int) count));
      start += (int) count;
    }
    List<T> mine = new ArrayList<>();
    call.comm().alltoallValues(parts, Codec.listOf(codec)).forEach(mine::addAll);
    mine.sort(order);
    return mine;
  }

  /** Sorts the codes, and returns a copy of the rows in their new order. */
  private static Span sortWithRows(long[] codes, Span rows, int width) {
    int[] origins = IntStream.range(0, codes.length).toArray();
    RadixSort.sort(codes, new long[codes.length], origins);
    MemorySegment from = (rows.isOnHost() && rows.isContiguous() ? rows : rows.copy()).segment();
    Span ordered = Span.zeros(rows.type(), rows.length());
    MemorySegment to = ordered.segment();
    long rowBytes = (long) width * rows.type().bytes();
    for (int row = 0; row < origins.length; row++) {
      MemorySegment.copy(from, origins[row] * rowBytes, to, row * rowBytes, rowBytes);
    }
    return ordered;
  }
}
