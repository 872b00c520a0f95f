package dev.tutti.testing.program;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.huge.HugeReduction;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.model.Model;
import dev.tutti.testing.model.ModelOp;
import dev.tutti.testing.model.Values;
import java.util.Collections;
import java.util.List;

/** The collectives that combine data. */
final class ReducingActions {
  private static final int MOST_CHUNKS = 12;

  private ReducingActions() {}

  static Action reduce(StepData draw) {
    StepKind kind = draw.step.kind();
    List<Values> sent = operands(draw);
    ModelOp model = draw.step.op().inModel(draw.step.type());
    List<Values> results =
        switch (kind) {
          case SCAN -> Model.scan(sent, model);
          case EXCLUSIVE_SCAN -> Model.exclusiveScan(sent, model);
          default -> Collections.nCopies(draw.size, Model.reduce(sent, model));
        };
    Op op = draw.step.op().inLibrary(draw.step.type());
    int root = draw.root;
    return part -> {
      Values mine = sent.get(part.rank);
      GuardedSpan input = part.span("send", mine.length());
      input.put(0, mine.bits());
      GuardedSpan output =
          draw.step.has(Twist.IN_PLACE) ? input : part.span("receive", mine.length());
      if (!kind.hasRoot() || part.rank == root) {
        output.expect(0, results.get(part.rank).bits());
      }
      Span in = input.span();
      Span out = output.span();
      Communicator comm = part.comm;
      switch (kind) {
        case REDUCE ->
            part.call(
                () -> comm.reduce(in, out, op, root), () -> comm.reduceAsync(in, out, op, root));
        case ALLREDUCE ->
            part.call(() -> comm.allreduce(in, out, op), () -> comm.allreduceAsync(in, out, op));
        case SCAN -> part.call(() -> comm.scan(in, out, op), () -> comm.scanAsync(in, out, op));
        default ->
            part.call(
                () -> comm.exclusiveScan(in, out, op), () -> comm.exclusiveScanAsync(in, out, op));
      }
    };
  }

  static Action reduceScatter(StepData draw) {
    List<Integer> counts = draw.counts();
    List<List<Values>> sent = draw.byRank(_ -> draw.values(counts));
    List<Layout> layouts = draw.show("send, by rank", MovingActions.layouts(draw, sent));
    List<Values> results = Model.reduceScatter(sent, draw.step.op().inModel(draw.step.type()));
    Op op = draw.step.op().inLibrary(draw.step.type());
    return part -> {
      Layout layout = layouts.get(part.rank);
      GuardedSpan whole = part.span("send", layout.length());
      Blocks all = layout.fill(whole);
      boolean inPlace = draw.step.has(Twist.IN_PLACE);
      if (inPlace) {
        whole.expect(all.offset(part.rank), results.get(part.rank).bits());
      }
      Span mine = inPlace ? all.block(part.rank) : part.output("receive", results.get(part.rank));
      Communicator comm = part.comm;
      if (draw.step.kind().isUneven()) {
        part.call(
            () -> comm.reduceScatterv(all, mine, op),
            () -> comm.reduceScattervAsync(all, mine, op));
      } else {
        part.call(
            () -> comm.reduceScatter(all.span(), mine, op),
            () -> comm.reduceScatterAsync(all.span(), mine, op));
      }
    };
  }

  static Action chunked(StepData draw) {
    Step step = draw.step;
    List<Values> sent = operands(draw);
    Values result = Model.reduce(sent, step.op().inModel(step.type()));
    int chunkItems = Math.max(1 + step.extra() / 3, step.items() / MOST_CHUNKS);
    int chunkBytes = chunkItems * step.itemBytes() + step.extra() % step.itemBytes();
    draw.show("bytes in a chunk", chunkBytes);
    Op op = step.op().inLibrary(step.type());
    return part -> {
      Values mine = sent.get(part.rank);
      boolean rooted = step.kind().hasRoot();
      Span data = part.changing("data", mine, rooted && part.rank != draw.root ? mine : result);
      long[] reported = {-1};
      HugeReduction reduction =
          HugeReduction.inChunksOf(chunkBytes).reportingTo((done, _) -> reported[0] = done);
      if (rooted) {
        reduction.reduce(part.comm, data, op, draw.root);
      } else {
        reduction.allreduce(part.comm, data, op);
      }
      part.check("the last progress report", reported[0], data.length());
    };
  }

  private static List<Values> operands(StepData draw) {
    List<Values> sent = draw.show("send, by rank", draw.values(draw.counts()));
    if (sent.size() > 1) {
      noteNastyValues(draw, sent.get(0).bits(), sent.get(1).bits());
    }
    return sent;
  }

  private static void noteNastyValues(StepData draw, long[] left, long[] right) {
    ElementType type = draw.step.type();
    for (int i = 0; i < left.length; i++) {
      if (type.isFloatingPoint()) {
        draw.note(Feature.NAN_IN_A_REDUCTION, either(type, Double.NaN, left[i], right[i]));
        draw.note(Feature.NEGATIVE_ZERO_IN_A_REDUCTION, either(type, -0.0, left[i], right[i]));
      } else if (draw.step.op() == TestOp.SUM) {
        long sum = Bits.ofNumber(type, left[i] + right[i]);
        draw.note(Feature.OVERFLOW, ((left[i] ^ sum) & (right[i] ^ sum)) < 0);
      }
    }
  }

  private static boolean either(ElementType type, double value, long left, long right) {
    long bits = Bits.ofNumber(type, value);
    return left == bits || right == bits;
  }
}
