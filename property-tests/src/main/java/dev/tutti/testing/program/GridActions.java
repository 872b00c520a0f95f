package dev.tutti.testing.program;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.testing.model.ModelGrid;
import dev.tutti.testing.model.ModelHalo;
import dev.tutti.testing.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Steps on a process grid of {@code 1 + extra} axes. */
final class GridActions {
  private static final int LONGEST_SHIFT = 4;
  private static final int WIDEST_HALO = 2;

  private GridActions() {}

  /** Shifts by opposite displacements at once, which at extent 1 or 2 join the same ranks. */
  static Action shifts(StepData draw) {
    ModelGrid model = grid(draw);
    Set<List<Integer>> distinct = new LinkedHashSet<>();
    for (int reach : List.of(1, LONGEST_SHIFT)) {
      List<Integer> shift =
          model.extents().stream().map(_ -> draw.random.nextInt(-reach, reach + 1)).toList();
      distinct.addAll(List.of(shift, opposite(shift)));
    }
    List<List<Integer>> shifts = draw.show("displacements", List.copyOf(distinct));
    List<List<Values>> sent =
        draw.show(
            "send, by displacement and rank",
            shifts.stream().map(_ -> draw.values(draw.counts())).toList());
    return part -> {
      Grid grid = Grid.of(part.comm, topology(draw, model));
      for (int i = 0; i < shifts.size(); i++) {
        Span data = part.input("the send towards " + shifts.get(i), sent.get(i).get(part.rank));
        MessageActions.start(
            part, grid.prepareSendToward(data, StepData.ints(shifts.get(i))), _ -> {});
      }
      for (int i = shifts.size() - 1; i >= 0; i--) {
        List<Integer> from = opposite(shifts.get(i));
        int source = model.neighbor(part.rank, from);
        part.check("the rank at " + from, grid.neighbor(StepData.ints(from)), source);
        String name = "the receive from " + from;
        Span data =
            source == Communicator.NO_RANK
                ? part.span(name, draw.step.items()).span()
                : part.output(name, sent.get(i).get(source));
        MessageActions.start(part, grid.prepareReceiveFrom(data, StepData.ints(from)), _ -> {});
      }
      if (part.blocks()) {
        Request.awaitAll(part.requests);
        part.requests.clear();
      }
    };
  }

  static Action halo(StepData draw) {
    ModelGrid grid = grid(draw);
    boolean corners = draw.step.has(Twist.CORNERS);
    List<List<Integer>> shares =
        grid.extents().stream()
            .map(extent -> Stream.generate(() -> share(draw)).limit(extent).toList())
            .toList();
    List<Integer> widths =
        shares.stream().map(_ -> draw.oneIn(2) ? 1 : draw.random.nextInt(WIDEST_HALO + 1)).toList();
    ModelHalo model =
        new ModelHalo(
            grid, draw.show("cells, by axis", shares), draw.show("widths", widths), corners);
    List<Values> before = draw.show("arrays, by rank", draw.values(draw.byRank(model::length)));
    List<Values> after = model.exchange(before);
    return part -> {
      Grid real = Grid.of(part.comm, topology(draw, grid));
      long[] interior = StepData.longs(model.interior(part.rank));
      Halo halo =
          corners
              ? Halo.withCorners(real, interior, StepData.ints(widths))
              : Halo.faces(real, interior, StepData.ints(widths));
      Span array = part.changing("the array", before.get(part.rank), after.get(part.rank));
      part.call(() -> halo.exchange(array), () -> halo.exchangeAsync(array));
    };
  }

  private static int share(StepData draw) {
    return draw.oneIn(2) ? draw.step.items() : draw.count();
  }

  /** Deals the prime factors of the rank count out to the axes. */
  private static ModelGrid grid(StepData draw) {
    int axes = 1 + draw.step.extra();
    List<Integer> extents = new ArrayList<>(Collections.nCopies(axes, 1));
    int rest = draw.size;
    for (int factor = 2; rest > 1; factor++) {
      for (; rest % factor == 0; rest /= factor) {
        int axis = draw.random.nextInt(axes);
        extents.set(axis, extents.get(axis) * factor);
      }
    }
    List<Integer> periodic =
        IntStream.range(0, axes)
            .filter(_ -> !draw.oneIn(4) && draw.step.has(Twist.PERIODIC))
            .boxed()
            .toList();
    for (int axis : periodic) {
      draw.note(Feature.PERIODIC_AXIS_OF_ONE, extents.get(axis) == 1);
      draw.note(Feature.PERIODIC_AXIS_OF_TWO, extents.get(axis) == 2);
    }
    draw.show("grid", extents + ", periodic along " + periodic);
    return new ModelGrid(extents, Set.copyOf(periodic));
  }

  private static Topology topology(StepData draw, ModelGrid grid) {
    int forced = draw.step.has(Twist.PARTITIONED) ? grid.extents().size() : 0;
    return Topology.of(StepData.ints(grid.extents()))
        .periodic(StepData.ints(List.copyOf(grid.periodic())))
        .partitioned(IntStream.range(0, forced).toArray());
  }

  private static List<Integer> opposite(List<Integer> shift) {
    return shift.stream().map(along -> -along).toList();
  }
}
