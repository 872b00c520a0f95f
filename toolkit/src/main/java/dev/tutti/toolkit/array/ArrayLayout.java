package dev.tutti.toolkit.array;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import dev.tutti.partition.Partition;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Shapes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How an N-dimensional array is split over a grid of ranks, as one of them sees it. It holds no
 * elements, and serves any number of arrays.
 *
 * <p>Axis i of the array is cut along axis i of the grid, so each rank has one box, which may be
 * empty. Further axes of the array are not cut. Along further axes of the grid, only the ranks at
 * coordinate 0 hold anything. A rank keeps its box and any halo with the last axis fastest.
 *
 * {@snippet :
 * ArrayLayout layout = ArrayLayout.slabs(comm, 100, 80).withHalo(1);
 * double[] cells = new double[(int) layout.length()];
 * GridArray plate = layout.wrap(Span.of(cells));
 * plate.exchangeHalo();
 * }
 */
public final class ArrayLayout {
  private final Grid grid;
  private final List<Partition> cuts;
  private final long[] start;
  private final long[] count;
  private final long[] widths;
  private final long[] padded;
  private final long length;
  private final @Nullable Halo halo;
  private final String description;

  private ArrayLayout(Grid grid, List<Partition> cuts, long[] widths, @Nullable Halo halo) {
    this.grid = grid;
    this.cuts = cuts;
    this.widths = widths;
    this.halo = halo;
    boolean holdsAny =
        IntStream.range(cuts.size(), grid.axes()).allMatch(axis -> grid.coordinate(axis) == 0);
    start = byAxis(axis -> cuts.get(axis).start(coordinate(axis)));
    count = byAxis(axis -> holdsAny ? cuts.get(axis).count(coordinate(axis)) : 0);
    padded = byAxis(axis -> count[axis] + 2 * widths[axis]);
    length = holdsAny ? Arrays.stream(padded).reduce(1, Math::multiplyExact) : 0;
    description =
        cuts
            + " on the grid "
            + grid
            + (halo == null ? "" : " with halo " + Arrays.toString(widths));
  }

  /** Collectively cuts the first axis evenly. An array without axes is on rank 0. */
  public static ArrayLayout slabs(Communicator comm, long... shape) {
    Call call = new Call(comm, "ArrayLayout.slabs");
    return along(call, comm, Shapes.checked(call, shape), new int[] {0});
  }

  /** Collectively gives the whole array to rank 0, to gather or scatter it. */
  public static ArrayLayout onRoot(Communicator comm, long... shape) {
    Call call = new Call(comm, "ArrayLayout.onRoot");
    return along(call, comm, Shapes.checked(call, shape), new int[] {shape.length});
  }

  /**
   * Collectively cuts some axes evenly, over a grid that is as square as can be. Two axes of three
   * give pencils, and all give blocks.
   */
  public static ArrayLayout split(Communicator comm, long[] shape, int... axes) {
    Call call = new Call(comm, "ArrayLayout.split");
    Shapes.checked(call, shape);
    long valid =
        Arrays.stream(call.present(axes, "the array of axes"))
            .filter(axis -> axis >= 0 && axis < shape.length)
            .distinct()
            .count();
    if (valid == 0 || valid != axes.length) {
      throw call.invalid(
          "the axes to cut are %s, but must be one or more different ones of the shape %s"
              .formatted(Arrays.toString(axes), Arrays.toString(shape)));
    }
    return along(call, comm, shape, axes);
  }

  /** Collectively cuts the array evenly over a grid of your own, which may be periodic. */
  public static ArrayLayout of(Grid grid, long... shape) {
    Call call = callOn(grid);
    return evenly(call, grid, Shapes.checked(call, shape));
  }

  /**
   * Collectively cuts the array as you say.
   *
   * @param cuts for each axis of the array, one block for each coordinate of the grid. An axis that
   *     the grid lacks has one block.
   */
  public static ArrayLayout of(Grid grid, List<Partition> cuts) {
    Call call = callOn(grid);
    long[] shape = new long[call.present(cuts, "the list of partitions").size()];
    for (int axis = 0; axis < shape.length; axis++) {
      Partition cut = call.present(cuts.get(axis), "the partition of axis " + axis);
      if (cut.ranks() != extent(grid, axis) || !isInBlocks(cut)) {
        throw call.invalid(
            "axis %d is cut as %s, but needs one block for each of the grid's %d coordinates"
                .formatted(axis, cut, extent(grid, axis)));
      }
      shape[axis] = cut.length();
    }
    Shapes.checked(call, shape);
    return agreed(call, grid, List.copyOf(cuts));
  }

  /**
   * Collectively makes this layout with a halo of ghost cells, of which an exchange fills those
   * that are outside the box along one axis only. {@link Halo} has the rules.
   *
   * @param widths one for all axes of the grid, or one for each
   */
  public ArrayLayout withHalo(int... widths) {
    return withHalo("ArrayLayout.withHalo", widths, false);
  }

  private ArrayLayout withHalo(String method, int[] given, boolean corners) {
    Call call = new Call(communicator(), method);
    call.present(given, "the array of widths");
    if (axes() < grid.axes()) {
      throw call.invalid(
          "the array has %d axes, but a halo needs the grid's %d".formatted(axes(), grid.axes()));
    }
    Halo plan = corners ? Halo.withCorners(grid, count, given) : Halo.faces(grid, count, given);
    return new ArrayLayout(
        grid, cuts, byAxis(axis -> axis < grid.axes() ? given[axis % given.length] : 0), plan);
  }

  /** Like {@link #withHalo}, but an exchange fills the edges and corners too. */
  public ArrayLayout withHaloAndCorners(int... widths) {
    return withHalo("ArrayLayout.withHaloAndCorners", widths, true);
  }

  /** A new array of zeros. It does not communicate. */
  public GridArray zeros(ElementType type) {
    return wrap(Span.zeros(requireNonNull(type, "ArrayLayout.zeros: the type is null"), length));
  }

  /** An array that views your memory, of {@link #length} elements. It does not communicate. */
  public GridArray wrap(Span data) {
    if (requireNonNull(data, "ArrayLayout.wrap: the span is null").length() != length) {
      throw new IllegalArgumentException(
          "ArrayLayout.wrap on rank %d: the span is %s, but this rank's part has %d elements"
              .formatted(grid.rank(), data, length));
    }
    return new GridArray(this, data, halo == null ? data : view(data, start, count));
  }

  /** The ranks that hold the array. */
  public Grid grid() {
    return grid;
  }

  /** The number of the array's axes. */
  public int axes() {
    return cuts.size();
  }

  /** The extents of the whole array. */
  public long[] shape() {
    return byAxis(axis -> cuts.get(axis).length());
  }

  /** The global index at which this rank's box starts along an axis. */
  public long start(int axis) {
    return start[checkedAxis("start", axis)];
  }

  /** The extent of this rank's box along an axis, without the halo. */
  public long count(int axis) {
    return count[checkedAxis("count", axis)];
  }

  /** How far apart in this rank's memory two neighbours along an axis are. */
  public long stride(int axis) {
    long stride = 1;
    for (int faster = checkedAxis("stride", axis) + 1; faster < padded.length; faster++) {
      stride *= padded[faster];
    }
    return stride;
  }

  /** The number of elements in this rank's memory, with the halo. */
  public long length() {
    return length;
  }

  /** The rank whose box has an element. */
  public int owner(long... globalIndex) {
    requireWithin("owner", globalIndex, new long[axes()], shape(), "the array");
    int[] coordinates = new int[grid.axes()];
    Arrays.setAll(coordinates, axis -> axis < axes() ? cuts.get(axis).owner(globalIndex[axis]) : 0);
    return grid.rankAt(coordinates);
  }

  /** Where in this rank's memory an element of its box, or of its halo, is. */
  public long localIndex(long... globalIndex) {
    long[] first = byAxis(axis -> start[axis] - widths[axis]);
    requireWithin("localIndex", globalIndex, first, padded, "this rank's part");
    long index = 0;
    for (int axis = 0; axis < first.length; axis++) {
      index = index * padded[axis] + globalIndex[axis] - first[axis];
    }
    return index;
  }

  /** The inverse of {@link #localIndex}. For a halo cell, it may be outside the array. */
  public long[] globalIndex(long localIndex) {
    if (localIndex < 0 || localIndex >= length) {
      throw new IndexOutOfBoundsException(
          "ArrayLayout.globalIndex on rank %d: %d is not among this rank's %d elements"
              .formatted(grid.rank(), localIndex, length));
    }
    long[] global = new long[axes()];
    long rest = localIndex;
    for (int axis = global.length - 1; axis >= 0; axis--) {
      global[axis] = rest % padded[axis] + start[axis] - widths[axis];
      rest /= padded[axis];
    }
    return global;
  }

  /** The partitions, the grid and the halo's widths. */
  @Override
  public String toString() {
    return description;
  }

  Communicator communicator() {
    return grid.communicator();
  }

  Partition cut(int axis) {
    return cuts.get(axis);
  }

  Optional<Halo> halo() {
    return Optional.ofNullable(halo);
  }

  /** Views a box of the whole array, which this rank's memory must hold. */
  Span view(Span data, long[] globalStart, long[] size) {
    return data.box(padded, byAxis(axis -> globalStart[axis] - start[axis] + widths[axis]), size);
  }

  private static ArrayLayout along(Call call, Communicator comm, long[] shape, int[] axes) {
    int[] extents = new int[Math.max(shape.length, axes[0] + 1)];
    Arrays.fill(extents, 1);
    Arrays.stream(axes).forEach(axis -> extents[axis] = Topology.AUTO);
    return evenly(call, Grid.of(comm, extents), shape);
  }

  private static ArrayLayout evenly(Call call, Grid grid, long[] shape) {
    return agreed(
        call,
        grid,
        IntStream.range(0, shape.length)
            .mapToObj(axis -> Partition.balanced(shape[axis], extent(grid, axis)))
            .toList());
  }

  private static ArrayLayout agreed(Call call, Grid grid, List<Partition> cuts) {
    call.requireSame("the layout", cuts.toString());
    return new ArrayLayout(grid, cuts, new long[cuts.size()], null);
  }

  private static Call callOn(Grid grid) {
    return new Call(
        requireNonNull(grid, "ArrayLayout.of: the grid is null").communicator(), "ArrayLayout.of");
  }

  private static int extent(Grid grid, int axis) {
    return axis < grid.axes() ? grid.extent(axis) : 1;
  }

  private static boolean isInBlocks(Partition cut) {
    return IntStream.range(1, cut.ranks())
        .allMatch(rank -> cut.start(rank) == cut.start(rank - 1) + cut.count(rank - 1));
  }

  private int coordinate(int axis) {
    return axis < grid.axes() ? grid.coordinate(axis) : 0;
  }

  private long[] byAxis(IntToLongFunction value) {
    long[] values = new long[cuts.size()];
    Arrays.setAll(values, value);
    return values;
  }

  private int checkedAxis(String method, int axis) {
    if (axis < 0 || axis >= axes()) {
      throw new IllegalArgumentException(
          "ArrayLayout.%s: axis %d is not among the array's %d".formatted(method, axis, axes()));
    }
    return axis;
  }

  private void requireWithin(String method, long[] index, long[] first, long[] size, String what) {
    boolean isWithin = index.length == axes();
    for (int axis = 0; isWithin && axis < index.length; axis++) {
      isWithin = index[axis] >= first[axis] && index[axis] < first[axis] + size[axis];
    }
    if (!isWithin) {
      throw new IndexOutOfBoundsException(
          "ArrayLayout.%s on rank %d: %s is outside %s, which has the extents %s from %s"
              .formatted(
                  method,
                  grid.rank(),
                  Arrays.toString(index),
                  what,
                  Arrays.toString(size),
                  Arrays.toString(first)));
    }
  }
}
