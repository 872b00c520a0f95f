package dev.tutti.toolkit.array;

import static java.util.Objects.requireNonNull;

import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.partition.Partition;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A plan that copies arrays from one layout to another of the same shape. It serves any number of
 * arrays, of any type. Each rank sends one message to each rank whose new box meets its old one.
 *
 * {@snippet :
 * long[] shape = {8, 6};
 * GridArray byRows = ArrayLayout.split(comm, shape, 0).zeros(ElementType.DOUBLE);
 * GridArray byColumns = ArrayLayout.split(comm, shape, 1).zeros(ElementType.DOUBLE);
 * Redistribution plan = Redistribution.between(byRows.layout(), byColumns.layout());
 * plan.copy(byRows, byColumns);
 * }
 */
public final class Redistribution {
  /** A box of the whole array that this rank has in one layout, and a peer in the other. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or handed out.
  private record Overlap(int peer, long[] start, long[] size) {
    Span in(GridArray array) {
      return array.layout().view(array.data(), start, size);
    }
  }

  private final ArrayLayout from;
  private final ArrayLayout to;
  private final List<Overlap> outgoing;
  private final List<Overlap> incoming;
  private final Channel channel;

  private Redistribution(ArrayLayout from, ArrayLayout to) {
    this.from = from;
    this.to = to;
    outgoing = overlaps(from, to);
    incoming = overlaps(to, from);
    channel = from.communicator().openChannel();
  }

  /** Collectively makes a plan. The two layouts were made from one communicator. */
  public static Redistribution between(ArrayLayout from, ArrayLayout to) {
    String name = "Redistribution.between";
    Call call = new Call(requireNonNull(from, name + ": the layout is null").communicator(), name);
    if (!call.present(to, "the target layout").communicator().equals(from.communicator())) {
      throw call.invalid("the layouts were made from different communicators");
    }
    if (!Arrays.equals(from.shape(), to.shape())) {
      throw call.invalid(
          "the shapes %s and %s differ"
              .formatted(Arrays.toString(from.shape()), Arrays.toString(to.shape())));
    }
    call.requireSame("the plan", "from " + from + " to " + to);
    return new Redistribution(from, to);
  }

  /** Collectively copies the elements. Halos are neither read nor written. */
  public void copy(GridArray source, GridArray target) {
    Call call = new Call(from.communicator(), "Redistribution.copy");
    requireLayout(call, source, from, "the source");
    requireLayout(call, target, to, "the target");
    if (source.data().type() != target.data().type()) {
      throw call.invalid("the source is %s, but the target is %s".formatted(source, target));
    }
    if (source.interior().overlaps(target.interior())) {
      throw call.invalid("the source and the target share memory");
    }
    Routine routine =
        new Routine() {
          @Override
          public boolean plan(Steps steps, long stage) {
            list(steps, source, target);
            return false;
          }

          @Override
          public List<Span> reads() {
            return List.of(source.interior());
          }

          @Override
          public List<Span> writes() {
            return List.of(target.interior());
          }
        };
    try (PersistentRequest request = channel.prepare("redistribution(" + source + ")", routine)) {
      request.start();
      request.await();
    }
  }

  private void list(Steps steps, GridArray source, GridArray target) {
    int rank = channel.rank();
    for (Overlap box : incoming) {
      if (box.peer != rank) {
        steps.receive(box.in(target), 0, Shapes.elementsOf(box.size), box.peer, 0);
      }
    }
    for (Overlap box : outgoing) {
      if (box.peer != rank) {
        steps.send(box.in(source), 0, Shapes.elementsOf(box.size), box.peer, 0);
      } else {
        steps.copy(box.in(source), 0, box.in(target), 0, Shapes.elementsOf(box.size));
      }
    }
  }

  private static void requireLayout(Call call, GridArray array, ArrayLayout planned, String what) {
    ArrayLayout layout = call.present(array, what).layout();
    if (!layout.communicator().equals(planned.communicator())) {
      throw call.invalid(what + " was made from another communicator than the plan");
    }
    if (!layout.toString().equals(planned.toString())) {
      throw call.invalid("%s has the layout %s, but the plan %s".formatted(what, layout, planned));
    }
  }

  /** Each rank begins with the next one and ends with itself, so none is everybody's first. */
  private static List<Overlap> overlaps(ArrayLayout mine, ArrayLayout other) {
    List<Overlap> found = new ArrayList<>();
    if (mine.length() > 0) {
      collect(mine, other, 0, new long[mine.axes()], new long[mine.axes()], found);
    }
    Grid grid = mine.grid();
    found.sort(
        Comparator.comparingInt(box -> Math.floorMod(box.peer - grid.rank() - 1, grid.size())));
    return found;
  }

  /** Cuts this rank's box at the other layout's boundaries, from one axis on. */
  private static void collect(
      ArrayLayout mine,
      ArrayLayout other,
      int axis,
      long[] start,
      long[] size,
      List<Overlap> found) {
    if (axis == start.length) {
      found.add(new Overlap(other.owner(start), start.clone(), size.clone()));
      return;
    }
    Partition cut = other.cut(axis);
    long end = mine.start(axis) + mine.count(axis);
    for (start[axis] = mine.start(axis); start[axis] < end; start[axis] += size[axis]) {
      int block = cut.owner(start[axis]);
      size[axis] = Math.min(end, cut.start(block) + cut.count(block)) - start[axis];
      collect(mine, other, axis + 1, start, size, found);
    }
  }
}
