package dev.tutti.layers.index;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.model.Values;
import dev.tutti.testing.program.TestOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A whole map, and its operations as sequential loops. Data is raw bits, by rank. */
record ModelMap(List<Integer> entryCounts, List<List<Entry>> slots) {
  record Entry(int owner, int index) {}

  enum Pattern {
    RANDOM,
    SORTED,
    LOCAL,
    SOME_ONCE,
    ALL_ONCE,
    ALL_IN_ORDER,
    ALL_AND_MORE
  }

  static Arbitrary<ModelMap> upTo(int items) {
    return Combinators.combine(
            Arbitraries.oneOf(
                Arbitraries.integers().between(1, 3), Arbitraries.integers().between(1, 9)),
            Arbitraries.of(1, Math.max(1, items / 4), items),
            Arbitraries.of(Pattern.class),
            Arbitraries.longs())
        .as((ranks, most, pattern, seed) -> draw(ranks, most, pattern, new Random(seed)));
  }

  static ModelMap draw(int ranks, int most, Pattern pattern, Random random) {
    List<Integer> counts = new ArrayList<>();
    List<List<Entry>> slots = new ArrayList<>();
    List<Entry> all = new ArrayList<>();
    List<Integer> askers = new ArrayList<>(List.of(random.nextInt(ranks)));
    for (int rank = 0; rank < ranks; rank++) {
      counts.add(random.nextInt(4) == 0 ? 0 : random.nextInt(most + 1));
      slots.add(new ArrayList<>());
      for (int index = 0; index < counts.get(rank); index++) {
        all.add(new Entry(rank, index));
      }
      if (random.nextInt(4) > 0) {
        askers.add(rank);
      }
    }
    List<Entry> some = new ArrayList<>();
    for (int i = random.nextInt(2 * all.size() + 1); i > 0; i--) {
      some.add(all.get(random.nextInt(all.size())));
    }
    List<Entry> named = new ArrayList<>(all);
    switch (pattern) {
      case RANDOM, LOCAL, SORTED -> named = some;
      case SOME_ONCE -> named.removeAll(some);
      case ALL_AND_MORE -> named.addAll(some);
      case ALL_ONCE, ALL_IN_ORDER -> {}
    }
    Collections.shuffle(named, random);
    if (pattern == Pattern.SORTED || pattern == Pattern.ALL_IN_ORDER) {
      named.sort(Comparator.comparingInt(Entry::owner).thenComparingInt(Entry::index));
    }
    int asker = askers.getFirst();
    for (Entry entry : named) {
      if (pattern != Pattern.ALL_IN_ORDER || random.nextInt(most) == 0) {
        asker = askers.get(random.nextInt(askers.size()));
      }
      slots.get(pattern == Pattern.LOCAL ? entry.owner() : asker).add(entry);
    }
    return new ModelMap(counts, slots);
  }

  int ranks() {
    return slots.size();
  }

  IndexMap byOwner(Communicator comm) {
    List<Entry> mine = slots.get(comm.rank());
    return IndexMap.of(
        comm,
        entryCounts.get(comm.rank()),
        Span.of(mine.stream().mapToInt(Entry::owner).toArray()),
        Span.of(mine.stream().mapToLong(Entry::index).toArray()));
  }

  IndexMap byGlobalIndex(Communicator comm) {
    Partition blocks = Partition.blocks(comm, entryCounts.get(comm.rank()));
    return IndexMap.of(comm, blocks, Span.of(globalIndices(comm.rank())));
  }

  long[] globalIndices(int rank) {
    return slots.get(rank).stream().mapToLong(e -> firstGlobal(e.owner()) + e.index()).toArray();
  }

  long firstGlobal(int rank) {
    return entryCounts.subList(0, rank).stream().mapToLong(count -> count).sum();
  }

  boolean isInjective() {
    return slots.stream().flatMap(List::stream).distinct().count()
        == slots.stream().mapToLong(List::size).sum();
  }

  boolean isSurjective() {
    return slots.stream().flatMap(List::stream).distinct().count() == firstGlobal(ranks());
  }

  boolean communicates() {
    return IntStream.range(0, ranks())
        .anyMatch(rank -> slots.get(rank).stream().anyMatch(entry -> entry.owner() != rank));
  }

  long[] gather(int rank, long[][] entries, int width) {
    return slots.get(rank).stream()
        .flatMapToLong(
            e -> Arrays.stream(entries[e.owner()], e.index() * width, (e.index() + 1) * width))
        .toArray();
  }

  /** With no op, slots overwrite. With no start, an entry starts as the first slot to name it. */
  long[] fold(int rank, long[] start, long[][] values, int width, ElementType type, TestOp op) {
    if (op != null && op.compareTo(TestOp.SKEW) < 0 && Bits.isHalf(type)) {
      ElementType wide = ElementType.FLOAT;
      long[][] floats =
          Arrays.stream(values).map(own -> Bits.convert(type, own, wide)).toArray(long[][]::new);
      return Bits.convert(
          wide, fold(rank, Bits.convert(type, start, wide), floats, width, wide, op), type);
    }
    long[] result = start == null ? new long[entryCounts.get(rank) * width] : start.clone();
    boolean[] named = new boolean[entryCounts.get(rank)];
    for (int asker = 0; asker < ranks(); asker++) {
      for (int slot = 0; slot < slots.get(asker).size(); slot++) {
        Entry entry = slots.get(asker).get(slot);
        if (entry.owner() == rank) {
          boolean overwrite = op == null || (start == null && !named[entry.index()]);
          named[entry.index()] = true;
          int step = overwrite ? width : op.width() * Bits.parts(type);
          for (int k = 0; k < width; k += step) {
            int at = entry.index() * width + k;
            long[] value =
                Arrays.copyOfRange(values[asker], slot * width + k, slot * width + k + step);
            if (!overwrite) {
              Values before = Values.ofBits(type, Arrays.copyOfRange(result, at, at + step));
              value = op.inModel(type).apply(before, Values.ofBits(type, value)).bits();
            }
            System.arraycopy(value, 0, result, at, step);
          }
        }
      }
    }
    return result;
  }
}
