package dev.tutti.testing.program;

import dev.tutti.ElementType;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.memory.SpanKind;
import dev.tutti.testing.model.Values;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Draws a step's data for one group of ranks, and keeps notes on what it drew. */
final class StepData {
  final Step step;
  final int size;
  final int root;
  final SplittableRandom random;
  final Set<Feature> features = EnumSet.noneOf(Feature.class);

  /** What a listing shows, by name. */
  final Map<String, Object> shown = new LinkedHashMap<>();

  /** The kind of each rank's first span. */
  final List<SpanKind> spanKinds;

  private long counter;

  StepData(Step step, List<Integer> group) {
    this.step = step;
    size = group.size();
    root = step.root() % size;
    random = new SplittableRandom(step.seed() + group.getFirst());
    // Apart from the data's draws, so that removing the twist leaves the data as it was.
    SplittableRandom forSpans = random.split();
    SpanKind[] kinds = SpanKind.values();
    spanKinds = byRank(_ -> kinds[forSpans.nextInt(kinds.length)]);
    if (step.kind().hasRoot()) {
      show("root", root);
    }
    note(
        Feature.SPAN_KINDS_DIFFER_BETWEEN_RANKS,
        step.has(Twist.MIXED_SPANS)
            && !step.has(Twist.ALLOCATED_SPANS)
            && Set.copyOf(spanKinds).size() > 1);
  }

  <T> T show(String name, T value) {
    shown.put(name, value);
    return value;
  }

  void note(Feature feature, boolean occurs) {
    if (occurs) {
      features.add(feature);
    }
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  <T> List<T> byRank(IntFunction<T> value) {
    return IntStream.range(0, size).mapToObj(value).toList();
  }

  /** So many items of the step's op. */
  Values values(int items) {
    ElementType type = step.type();
    note(Feature.ZERO_LENGTH, items == 0);
    boolean nasty = step.has(Twist.NASTY_VALUES);
    SplittableRandom own = random.split();
    long[] bits = new long[items * step.op().width() * Bits.parts(type)];
    Arrays.setAll(bits, _ -> nasty ? Bits.random(type, own) : Bits.ofNumber(type, next(type)));
    return Values.ofBits(type, bits);
  }

  /** Counting would make every boolean true. */
  private long next(ElementType type) {
    return type == ElementType.BOOLEAN ? Long.bitCount(++counter) % 2 : ++counter;
  }

  /** Values for each count. */
  List<Values> values(List<Integer> counts) {
    return counts.stream().map(this::values).toList();
  }

  /** Up to the step's items, and often none or all. */
  int count() {
    return switch (random.nextInt(4)) {
      case 0 -> 0;
      case 1 -> step.items();
      case 2 -> Math.min(step.items(), 1);
      default -> random.nextInt(step.items() + 1);
    };
  }

  List<Integer> unevenCounts() {
    List<Integer> counts = byRank(_ -> count());
    note(Feature.EMPTY_RANK, counts.contains(0) && Set.copyOf(counts).size() > 1);
    return counts;
  }

  /** A count for each rank, as the step's kind wants them. */
  List<Integer> counts() {
    return step.kind().isUneven() ? unevenCounts() : byRank(_ -> step.items());
  }

  /** What each rank has for each. If that is uneven, some ranks neither send nor receive. */
  List<List<Integer>> countMatrix() {
    if (!step.kind().isUneven()) {
      return byRank(_ -> counts());
    }
    List<Boolean> idle = byRank(_ -> oneIn(6));
    return byRank(from -> byRank(to -> idle.get(from) || idle.get(to) ? 0 : count()));
  }

  static int[] ints(List<Integer> numbers) {
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }

  static long[] longs(List<Integer> numbers) {
    return numbers.stream().mapToLong(Integer::longValue).toArray();
  }
}
