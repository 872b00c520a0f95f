package dev.tutti.layers.index;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.memory.OpaqueSpace;
import dev.tutti.testing.program.TestOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs random operations of one map, many pending at once, and holds them to the model. */
final class MapRun {
  private enum Action {
    GATHER,
    SCATTER,
    SCATTER_REDUCE,
    WITHOUT_IDENTITY,
    ACCUMULATE
  }

  private static final int[] ITEM_WIDTHS = {1, 1, 1, 2, 3, 17};

  private final Communicator comm;
  private final ModelMap model;
  private final IndexMap map;
  private final OpaqueSpace opaque = new OpaqueSpace();
  private final List<Request> pending = new ArrayList<>();
  private final List<Runnable> checks = new ArrayList<>();

  // What all ranks choose alike, and what each chooses for itself.
  private final Random shared;
  private final Random own;

  private MapRun(Communicator comm, ModelMap model, long seed) {
    this.comm = comm;
    this.model = model;
    shared = new Random(seed);
    own = new Random(shared.nextLong() + 1_000_003L * comm.rank());
    map = shared.nextBoolean() ? model.byOwner(comm) : model.byGlobalIndex(comm);
  }

  static void check(Communicator comm, ModelMap model, int operations, long seed) {
    MapRun run = new MapRun(comm, model, seed);
    for (int i = 0; i < operations; i++) {
      run.next();
    }
    Request.awaitAll(run.pending.reversed());
    run.checks.forEach(Runnable::run);
  }

  private void next() {
    Action action = pick(Arrays.stream(Action.values()).filter(this::isAllowed).toList());
    ElementType type = pick(List.of(ElementType.values()));
    TestOp op =
        action == Action.WITHOUT_IDENTITY
            ? pick(List.of(TestOp.SKEW, TestOp.WIDE))
            : pick(Arrays.stream(TestOp.values()).filter(o -> o.supports(type)).toList());
    if (action != Action.WITHOUT_IDENTITY && shared.nextInt(4) == 0 && TestOp.SUM.supports(type)) {
      op = TestOp.SUM;
    }
    // In longs, of which a complex number is two.
    int width = Bits.parts(type) * op.width() * ITEM_WIDTHS[shared.nextInt(ITEM_WIDTHS.length)];
    long[][] v = data(type, rank -> model.entryCounts().get(rank) * width);
    long[][] w = data(type, rank -> model.slots().get(rank).size() * width);
    int rank = comm.rank();
    GuardedSpan entries = holding(type, v[rank], action + " " + op + ", entries");
    GuardedSpan slots = holding(type, w[rank], action + " " + op + ", slots");

    long[] identity = op.inModel(type).identity(type, op.width()).bits();
    long[] identities =
        IntStream.range(0, v[rank].length).mapToLong(i -> identity[i % identity.length]).toArray();
    switch (action) {
      case GATHER -> slots.expect(0, model.gather(rank, v, width));
      case SCATTER -> entries.expect(0, model.fold(rank, v[rank], w, width, type, null));
      case SCATTER_REDUCE -> entries.expect(0, model.fold(rank, identities, w, width, type, op));
      case WITHOUT_IDENTITY -> entries.expect(0, model.fold(rank, null, w, width, type, op));
      case ACCUMULATE -> entries.expect(0, model.fold(rank, v[rank], w, width, type, op));
    }
    Op real = action == Action.WITHOUT_IDENTITY ? op.withoutIdentity(type) : op.inLibrary(type);
    if (own.nextBoolean()) {
      run(action, entries.span(), slots.span(), real);
    } else {
      pending.add(start(action, entries.span(), slots.span(), real));
    }
  }

  private void run(Action action, Span entries, Span slots, Op op) {
    switch (action) {
      case GATHER -> map.gather(entries, slots);
      case SCATTER -> map.scatter(slots, entries);
      case SCATTER_REDUCE, WITHOUT_IDENTITY -> map.scatterReduce(slots, entries, op);
      case ACCUMULATE -> map.accumulate(slots, entries, op);
    }
  }

  private Request start(Action action, Span entries, Span slots, Op op) {
    return switch (action) {
      case GATHER -> map.gatherAsync(entries, slots);
      case SCATTER -> map.scatterAsync(slots, entries);
      case SCATTER_REDUCE, WITHOUT_IDENTITY -> map.scatterReduceAsync(slots, entries, op);
      case ACCUMULATE -> map.accumulateAsync(slots, entries, op);
    };
  }

  private boolean isAllowed(Action action) {
    return (action != Action.SCATTER || model.isInjective())
        && (action != Action.WITHOUT_IDENTITY || model.isSurjective());
  }

  private GuardedSpan holding(ElementType type, long[] values, String description) {
    GuardedSpan span =
        GuardedSpan.random(comm, opaque, type, values.length / Bits.parts(type), own);
    span.put(0, values);
    checks.add(() -> span.verify(description));
    return span;
  }

  private long[][] data(ElementType type, IntUnaryOperator lengthByRank) {
    return IntStream.range(0, comm.size())
        .map(lengthByRank)
        .mapToObj(n -> LongStream.generate(() -> Bits.random(type, shared)).limit(n).toArray())
        .toArray(long[][]::new);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(shared.nextInt(choices.size()));
  }
}
