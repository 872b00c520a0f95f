package dev.tutti.grid;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Ranks;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.spi.Channel;

/**
 * The ranks of a communicator as the points of a grid, as one of them sees it. Its messages meet no
 * others, and it lasts as long as the communicator.
 *
 * {@snippet :
 * Grid grid = Grid.of(comm, Topology.automatic(2).periodic(1));
 * int right = grid.neighbor(0, 1);
 * }
 */
public final class Grid implements Ranks {
  private final Communicator comm;
  private final Axes axes;
  private final int[] coordinates;
  private final Channel channel;

  private Grid(Communicator comm, Axes axes) {
    this.comm = comm;
    this.axes = axes;
    this.coordinates = axes.numbering.coordinatesOf(comm.rank());
    this.channel = comm.openChannel();
  }

  /** Short for {@code Grid.of(comm, Topology.of(extents))}. */
  public static Grid of(Communicator comm, int... extents) {
    return of(comm, Topology.of(extents));
  }

  /**
   * Collectively arranges the ranks.
   *
   * @throws TuttiException if the grid's size is not the rank count, the mapping is not one-to-one,
   *     or this rank asks for another grid than rank 0
   */
  public static Grid of(Communicator comm, Topology topology) {
    Caller caller = new Caller("Grid.of", comm.rank());
    caller.requirePresent(topology, "the topology");
    Axes axes = new Axes(topology, comm.size(), caller);
    SameGridCheck.require(comm, axes.description(), caller);
    return new Grid(comm, axes);
  }

  /** The communicator that the grid was made from. */
  public Communicator communicator() {
    return comm;
  }

  @Override
  public int rank() {
    return comm.rank();
  }

  @Override
  public int size() {
    return comm.size();
  }

  /** The number of axes. */
  public int axes() {
    return coordinates.length;
  }

  /** The number of ranks along an axis. */
  public int extent(int axis) {
    return axes.extents[checked("extent", axis)];
  }

  /** Whether an axis wraps round. */
  public boolean isPeriodic(int axis) {
    return axes.periodic[checked("isPeriodic", axis)];
  }

  /** Whether an axis has several ranks, or is forced by {@link Topology#partitioned}. */
  public boolean isPartitioned(int axis) {
    return axes.partitioned[checked("isPartitioned", axis)];
  }

  /** This rank's place along an axis. */
  public int coordinate(int axis) {
    return coordinates[checked("coordinate", axis)];
  }

  /** A rank's place along every axis. */
  public int[] coordinatesOf(int rank) {
    if (rank < 0 || rank >= size()) {
      throw lookUp("coordinatesOf").invalid("rank %d is outside 0..%d".formatted(rank, size() - 1));
    }
    return axes.numbering.coordinatesOf(rank);
  }

  /** The rank at a point. Periodic axes wrap; beyond the others is {@link Communicator#NO_RANK}. */
  public int rankAt(int... coordinates) {
    return axes.rankAt(new int[axes()], coordinates, lookUp("rankAt"));
  }

  /** The rank at a displacement from this one, as in {@link #rankAt}. */
  public int neighbor(int... displacement) {
    return axes.rankAt(coordinates, displacement, lookUp("neighbor"));
  }

  /**
   * Collectively makes a communicator of the ranks whose coordinates differ from this rank's only
   * along these axes, numbered with the last axis fastest. With two axes, {@code along(1)} is this
   * rank's row and {@code along(0)} its column. The axes are numbers, not MPI's flags, so a
   * repeated one is refused. The caller closes it.
   */
  public Communicator along(int... keptAxes) {
    Caller caller = caller("Grid.along");
    Topology.repetitionIn(keptAxes)
        .ifPresent(problem -> {
          throw caller.invalid(problem);
        });
    boolean[] kept = axes.flags(keptAxes, caller);
    int color = 0;
    int key = 0;
    for (int axis = 0; axis < kept.length; axis++) {
      if (kept[axis]) {
        key = key * axes.extents[axis] + coordinates[axis];
      } else {
        color = color * axes.extents[axis] + coordinates[axis];
      }
    }
    return comm.split(color, key);
  }

  /**
   * Declares a send to the rank at displacement d. It pairs only with that rank's receive from -d,
   * even where other displacements lead to the same rank. Several with one displacement pair in the
   * order they are started. Beyond an edge, it completes at once.
   */
  public PersistentRequest prepareSendToward(Span data, int... displacement) {
    Caller caller = caller("Grid.prepareSendToward");
    return Shift.send(
        channel, data, axes.rankAt(coordinates, displacement, caller), displacement, caller);
  }

  /**
   * Declares a receive from the rank at a displacement; see {@link #prepareSendToward}. The message
   * must have the span's type and length. Beyond an edge, it completes at once and changes nothing.
   */
  public PersistentRequest prepareReceiveFrom(Span data, int... displacement) {
    Caller caller = caller("Grid.prepareReceiveFrom");
    return Shift.receive(
        channel, data, axes.rankAt(coordinates, displacement, caller), displacement, caller);
  }

  /**
   * Such as {@code 2x3 periodic=[1] partitioned=[0, 1]}, followed by the ranks if a mapping has
   * moved any. Two grids have the same text only if they behave the same.
   */
  @Override
  public String toString() {
    return axes.description();
  }

  private int checked(String call, int axis) {
    return lookUp(call).axis(axis, axes());
  }

  private Caller caller(String call) {
    return new Caller(call, rank());
  }

  private Caller lookUp(String method) {
    return new Caller("Grid." + method, rank(), false);
  }
}
