package dev.tutti.grid;

import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A plan that fills the halo of an array with the cells of the ranks around it. It serves any
 * number of arrays of one shape, of any element type and in any memory space.
 *
 * <p>An array has the last axis fastest, and {@code width + interior + width} cells along each axis
 * of the grid. A halo may be wider than a neighbour's interior, and then reaches on to the ranks
 * beyond. Halo cells outside a non-periodic edge are left untouched.
 *
 * <p>All ranks start a plan's exchanges in the same order. While one is pending, the program may
 * read the interior, and write those cells of it that are in no rank's halo.
 *
 * {@snippet :
 * Grid grid = Grid.of(comm, Topology.automatic(2));
 * Halo halo = Halo.faces(grid, new long[] {100, 50}, 1);
 * halo.exchange(Span.of(new double[102 * 52]));
 * }
 */
public final class Halo {
  // Enough for a solver that alternates between a few arrays, without keeping many alive.
  private static final int MOST_REMEMBERED = 8;

  private record Remembered(Span array, PersistentRequest request) {}

  private final Grid grid;
  private final HaloShape shape;
  private final Channel channel;
  private final List<List<Swap>> swaps;
  private final Caller exchanging;
  private final List<Remembered> remembered = new ArrayList<>(0);

  // Each start has its own tags, as the later rounds of two pending exchanges begin in any order.
  private long starts;

  private Halo(Grid grid, long[] interior, int[] widths, boolean corners) {
    Caller caller = new Caller(corners ? "Halo.withCorners" : "Halo.faces", grid.rank());
    this.grid = grid;
    this.shape = new HaloShape(grid.axes(), interior, widths, corners, caller);
    this.channel = grid.communicator().openChannel();
    this.swaps = Swap.rounds(shape, NeighborSearch.take(grid, channel, shape, caller));
    this.exchanging = new Caller("halo exchange", grid.rank());
  }

  /**
   * Collectively plans to fill the cells that are outside the interior along one axis only.
   *
   * @param interior this rank's cells along each axis, which may be 0. Ranks with the same
   *     coordinate on an axis give the same number for it. Extents beyond the grid's axes have no
   *     halo, and suit cells of several elements.
   * @param widths one for all axes of the grid, or one for each
   */
  public static Halo faces(Grid grid, long[] interior, int... widths) {
    return new Halo(grid, interior, widths, false);
  }

  /** Like {@link #faces}, but fills the edges and corners too. */
  public static Halo withCorners(Grid grid, long[] interior, int... widths) {
    return new Halo(grid, interior, widths, true);
  }

  /** The number of elements in this rank's array, with the halo. */
  public long length() {
    return shape.length;
  }

  /** Fills the array's halo. It allocates nothing for a span that was one of the last eight. */
  public void exchange(Span array) {
    PersistentRequest request = requestFor(array);
    request.start();
    request.await();
  }

  /** Starts {@link #exchange}. */
  public Request exchangeAsync(Span array) {
    try (PersistentRequest request = prepare(array)) {
      request.start();
      return request;
    }
  }

  /** Declares an {@link #exchange} to be started many times. */
  public PersistentRequest prepare(Span array) {
    exchanging.requireUsable(array, true);
    if (array.length() != shape.length) {
      throw exchanging.invalid(
          "the array is %s, but %s needs %d elements".formatted(array, shape, shape.length));
    }
    String name = "halo exchange(" + array + ")";
    return channel.prepare(name, new Exchange(array));
  }

  /** Such as {@code interior [4, 6], widths [1, 1], without corners}. */
  @Override
  public String toString() {
    return shape.toString();
  }

  private PersistentRequest requestFor(Span array) {
    for (int i = 0; i < remembered.size(); i++) {
      if (remembered.get(i).array().equals(array)) {
        return remembered.get(i).request();
      }
    }
    PersistentRequest request = prepare(array);
    if (remembered.size() == MOST_REMEMBERED) {
      remembered.removeFirst().request().close();
    }
    remembered.add(new Remembered(array, request));
    return request;
  }

  /** The exchange of one array, with a stage for each round. */
  private final class Exchange implements Routine {
    private final Span array;
    private final Round[] rounds = new Round[swaps.size()];
    private long firstTag;

    Exchange(Span array) {
      this.array = array;
      for (int i = 0; i < rounds.length; i++) {
        rounds[i] = new Round(grid, swaps.get(i), array);
      }
    }

    @Override
    public boolean plan(Steps steps, long stage) {
      if (stage == 0) {
        firstTag = ++starts * 2 * grid.axes();
        exchanging.requireUsable(array, true);
      }
      rounds[(int) stage].plan(steps, firstTag);
      return stage + 1 < rounds.length;
    }

    /** What later rounds send from the halo, earlier ones have written. */
    @Override
    public List<Span> reads() {
      return views(swap -> swap.outgoing().interiorAlong(swap.neighbor().axis()));
    }

    @Override
    public List<Span> writes() {
      return views(Swap::incoming);
    }

    private List<Span> views(Function<Swap, Box> box) {
      return swaps.stream()
          .flatMap(List::stream)
          .map(box)
          .filter(cells -> cells.length() > 0)
          .map(cells -> cells.viewOf(array))
          .toList();
    }
  }
}
