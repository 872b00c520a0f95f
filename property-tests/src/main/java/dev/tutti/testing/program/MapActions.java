package dev.tutti.testing.program;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.index.Exchange;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.testing.model.Model;
import dev.tutti.testing.model.ModelMap;
import dev.tutti.testing.model.ModelMap.Entry;
import dev.tutti.testing.model.ModelOp;
import dev.tutti.testing.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Steps on exchange plans and index maps. An entry is {@code 1 + extra} items of the op. */
final class MapActions {
  private MapActions() {}

  static Action exchange(StepData draw) {
    List<List<Integer>> counts = draw.show("counts, by rank", draw.countMatrix());
    List<List<Values>> blocks = counts.stream().map(row -> data(draw, row)).toList();
    List<Values> sent = draw.show("send, by rank", blocks.stream().map(Model::gather).toList());
    List<Values> received = Model.alltoall(blocks).stream().map(Model::gather).toList();
    return part -> {
      Exchange plan = Exchange.of(part.comm, StepData.longs(counts.get(part.rank)));
      Span send = part.input("send", sent.get(part.rank));
      Span receive = part.output("receive", received.get(part.rank));
      part.call(() -> plan.run(send, receive), () -> plan.runAsync(send, receive));
      Exchange back = plan.transposed();
      Span returned = part.input("the transposed send", received.get(part.rank));
      Span restored = part.output("the transposed receive", sent.get(part.rank));
      part.call(() -> back.run(returned, restored), () -> back.runAsync(returned, restored));
    };
  }

  static Action gather(StepData draw) {
    List<Integer> counts = draw.unevenCounts();
    ModelMap model = general(draw, counts);
    List<Values> entries = draw.show("entries, by rank", data(draw, counts));
    List<Values> slots = model.gather(entries, width(draw));
    return part -> gather(part, plan(draw, part, counts, model), entries, slots);
  }

  static Action reduce(StepData draw) {
    Step step = draw.step;
    List<Integer> counts = draw.unevenCounts();
    ModelMap model = general(draw, counts);
    List<Values> slots =
        draw.show("slots, by rank", data(draw, model.slots().stream().map(List::size).toList()));
    List<Values> before = draw.show("entries, by rank", data(draw, counts));
    boolean accumulates = step.kind() == StepKind.MAP_ACCUMULATE;
    ModelOp modelOp = step.op().inModel(step.type());
    List<Values> start =
        accumulates
            ? before
            : before.stream().map(own -> modelOp.identity(step.type(), own.length())).toList();
    List<Values> after = model.accumulate(slots, start, width(draw), modelOp);
    Op op = step.op().inLibrary(step.type());
    return part -> {
      IndexMap map = plan(draw, part, counts, model);
      Span w = part.input("the slots", slots.get(part.rank));
      Span v = part.changing("the entries", before.get(part.rank), after.get(part.rank));
      if (accumulates) {
        part.call(() -> map.accumulate(w, v, op), () -> map.accumulateAsync(w, v, op));
      } else {
        part.call(() -> map.scatterReduce(w, v, op), () -> map.scatterReduceAsync(w, v, op));
      }
    };
  }

  static Action bijection(StepData draw) {
    List<Integer> counts = draw.unevenCounts();
    List<List<Integer>> destinations =
        draw.show(
            "destinations, by rank",
            counts.stream().map(count -> picks(draw, count, draw.size, 0)).toList());
    List<Values> entries = draw.show("entries, by rank", data(draw, counts));
    List<Values> slots = ModelMap.toRanks(destinations).gather(entries, width(draw));
    return part -> {
      IndexMap map =
          IndexMap.toRanks(part.comm, Span.of(StepData.ints(destinations.get(part.rank))));
      part.check("the map's kind", map.kind(), IndexMap.Kind.BIJECTIVE);
      gather(part, map, entries, slots);
      Span w = part.input("the slots to scatter", slots.get(part.rank));
      Span v = part.output("the restored entries", entries.get(part.rank));
      part.call(() -> map.scatter(w, v), () -> map.scatterAsync(w, v));
    };
  }

  private static void gather(
      RankPart part, IndexMap map, List<Values> entries, List<Values> slots) {
    Span v = part.input("the entries", entries.get(part.rank));
    Span w = part.output("the slots", slots.get(part.rank));
    part.call(() -> map.gather(v, w), () -> map.gatherAsync(v, w));
  }

  private static ModelMap general(StepData draw, List<Integer> counts) {
    List<Entry> all = new ArrayList<>();
    for (int owner = 0; owner < draw.size; owner++) {
      for (int index = 0; index < counts.get(owner); index++) {
        all.add(new Entry(owner, index));
      }
    }
    List<List<Entry>> slots =
        draw.unevenCounts().stream()
            .map(count -> picks(draw, all.isEmpty() ? 0 : count, all.size(), 1))
            .map(picks -> picks.stream().map(all::get).toList())
            .toList();
    draw.note(
        Feature.REPEATED_INDEX,
        slots.stream().anyMatch(named -> Set.copyOf(named).size() < named.size()));
    return new ModelMap(draw.show("owner:index of each slot, by rank", slots));
  }

  /** Numbers below the bound. In a run, each is {@code stride} more than the one before. */
  private static List<Integer> picks(StepData draw, int count, int bound, int stride) {
    List<Integer> picks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean continues = i > 0 && draw.step.has(Twist.RUNS) && !draw.oneIn(count);
      picks.add(continues ? (picks.getLast() + stride) % bound : draw.random.nextInt(bound));
    }
    return picks;
  }

  /** By owner and index, or by global index. */
  private static IndexMap plan(StepData draw, RankPart part, List<Integer> counts, ModelMap model) {
    List<Entry> mine = model.slots().get(part.rank);
    if (draw.step.seed() % 2 == 0) {
      return IndexMap.of(
          part.comm,
          counts.get(part.rank),
          Span.of(mine.stream().mapToInt(Entry::owner).toArray()),
          Span.of(mine.stream().mapToInt(Entry::index).toArray()));
    }
    List<Long> firsts = draw.byRank(rank -> IntStream.range(0, rank).mapToLong(counts::get).sum());
    long[] global = mine.stream().mapToLong(it -> firsts.get(it.owner()) + it.index()).toArray();
    return IndexMap.of(part.comm, Partition.blocks(StepData.longs(counts)), Span.of(global));
  }

  private static List<Values> data(StepData draw, List<Integer> entryCounts) {
    return draw.values(entryCounts.stream().map(count -> count * (1 + draw.step.extra())).toList());
  }

  private static int width(StepData draw) {
    return (1 + draw.step.extra()) * draw.step.op().width();
  }
}
