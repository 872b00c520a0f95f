package dev.tutti.testing.program;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.model.Model;
import dev.tutti.testing.model.Values;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collectives that only move data. */
final class MovingActions {
  private MovingActions() {}

  static Action broadcast(StepData draw) {
    Values values = draw.show("data", draw.values(draw.step.items()));
    int root = draw.root;
    return part -> {
      Span data = part.rank == root ? part.input("data", values) : part.output("data", values);
      part.call(() -> part.comm.broadcast(data, root), () -> part.comm.broadcastAsync(data, root));
    };
  }

  static Action gather(StepData draw) {
    List<Values> sent = draw.show("send, by rank", draw.values(draw.counts()));
    List<Layout> layouts = draw.byRank(_ -> Layout.of(draw, sent));
    if (draw.step.has(Twist.SHUFFLED_BLOCKS)) {
      draw.show("offsets, by rank", layouts.stream().map(Layout::offsets).toList());
    }
    return part -> {
      Values mine = sent.get(part.rank);
      if (draw.step.kind().hasRoot() && part.rank != draw.root) {
        gatherAtRoot(draw, part, part.input("send", mine), null);
        return;
      }
      Layout layout = layouts.get(part.rank);
      GuardedSpan whole = part.span("receive", layout.length());
      Blocks all = layout.expect(whole);
      boolean inPlace = draw.step.has(Twist.IN_PLACE);
      if (inPlace) {
        whole.put(all.offset(part.rank), mine.bits());
      }
      Span send = inPlace ? all.block(part.rank) : part.input("send", mine);
      Communicator comm = part.comm;
      switch (draw.step.kind()) {
        case ALLGATHER ->
            part.call(
                () -> comm.allgather(send, all.span()),
                () -> comm.allgatherAsync(send, all.span()));
        case ALLGATHERV ->
            part.call(() -> comm.allgatherv(send, all), () -> comm.allgathervAsync(send, all));
        default -> gatherAtRoot(draw, part, send, all);
      }
    };
  }

  static Action scatter(StepData draw) {
    Layout layout = draw.show("send", Layout.of(draw, draw.values(draw.counts())));
    int root = draw.root;
    return part -> {
      Blocks all = part.rank == root ? layout.fill(part.span("send", layout.length())) : null;
      Span whole = all == null ? null : all.span();
      Span mine =
          all != null && draw.step.has(Twist.IN_PLACE)
              ? all.block(root)
              : part.output("receive", layout.blocks().get(part.rank));
      Communicator comm = part.comm;
      if (draw.step.kind().isUneven()) {
        part.call(() -> comm.scatterv(all, mine, root), () -> comm.scattervAsync(all, mine, root));
      } else {
        part.call(
            () -> comm.scatter(whole, mine, root), () -> comm.scatterAsync(whole, mine, root));
      }
    };
  }

  static Action alltoall(StepData draw) {
    List<List<Integer>> counts = draw.countMatrix();
    IntSummaryStatistics spread =
        counts.stream().flatMap(List::stream).mapToInt(count -> count).summaryStatistics();
    draw.note(Feature.SKEWED_COUNTS, spread.getMax() > 2 * spread.getAverage());
    List<List<Values>> sent = counts.stream().map(draw::values).toList();
    List<Layout> sends = draw.show("send, by rank", layouts(draw, sent));
    List<Layout> receives = draw.show("receive, by rank", layouts(draw, Model.alltoall(sent)));
    return part -> {
      Layout out = sends.get(part.rank);
      Layout in = receives.get(part.rank);
      Blocks send = out.fill(part.span("send", out.length()));
      Blocks receive = in.expect(part.span("receive", in.length()));
      Communicator comm = part.comm;
      if (draw.step.kind().isUneven()) {
        part.call(() -> comm.alltoallv(send, receive), () -> comm.alltoallvAsync(send, receive));
      } else {
        part.call(
            () -> comm.alltoall(send.span(), receive.span()),
            () -> comm.alltoallAsync(send.span(), receive.span()));
      }
    };
  }

  static List<Layout> layouts(StepData draw, List<List<Values>> blocksByRank) {
    return blocksByRank.stream().map(blocks -> Layout.of(draw, blocks)).toList();
  }

  private static void gatherAtRoot(StepData draw, RankPart part, Span send, @Nullable Blocks all) {
    Communicator comm = part.comm;
    int root = draw.root;
    Span whole = all == null ? null : all.span();
    if (draw.step.kind().isUneven()) {
      part.call(() -> comm.gatherv(send, all, root), () -> comm.gathervAsync(send, all, root));
    } else {
      part.call(() -> comm.gather(send, whole, root), () -> comm.gatherAsync(send, whole, root));
    }
  }
}
