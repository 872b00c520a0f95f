package dev.tutti.grid;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the ranks whose cells lie in this rank's halo, by swapping shapes with ever farther
 * neighbours. Two ranks meet if the cells between them are fewer than the width; both know that by
 * then, so nobody else need be asked.
 */
final class NeighborSearch implements Routine {
  /**
   * A rank within reach.
   *
   * @param side -1 or 1
   * @param gap the cells along the axis between its interior and this rank's
   * @param extent its interior along the axis
   */
  record Neighbor(int rank, int axis, int side, long gap, long extent) {}

  /** The search in one direction. */
  private static final class Ray {
    final int axis;
    final int side;
    final long[] reply;
    int rank;
    long gap;

    Ray(int axis, int side, int words) {
      this.axis = axis;
      this.side = side;
      this.reply = new long[words];
    }
  }

  private final Grid grid;
  private final HaloShape shape;
  private final Caller caller;
  private final long[] words;
  private final List<Ray> rays = new ArrayList<>();
  private final List<Neighbor> found = new ArrayList<>();

  private NeighborSearch(Grid grid, HaloShape shape, Caller caller) {
    this.grid = grid;
    this.shape = shape;
    this.caller = caller;
    this.words = shape.words();
    for (int axis = 0; axis < grid.axes(); axis++) {
      rays.add(new Ray(axis, -1, words.length));
      rays.add(new Ray(axis, 1, words.length));
    }
  }

  /** Collectively lists this rank's neighbours, the nearer ones first. */
  static List<Neighbor> take(Grid grid, Channel channel, HaloShape shape, Caller caller) {
    NeighborSearch search = new NeighborSearch(grid, shape, caller);
    try (PersistentRequest request = channel.prepare(caller.call(), search)) {
      request.start();
      request.await();
    }
    return search.found;
  }

  /** Tells messages that travel in different directions apart. It is below twice the axes. */
  static long direction(int axis, int side) {
    return 2L * axis + (side > 0 ? 1 : 0);
  }

  @Override
  public boolean plan(Steps steps, long stage) {
    if (stage > 0) {
      rays.forEach(this::readReply);
      rays.removeIf(ray -> isOver(ray, stage));
    }
    for (Ray ray : rays) {
      int[] displacement = new int[grid.axes()];
      displacement[ray.axis] = ray.side * (int) ((stage + 1) % period(ray.axis));
      ray.rank = grid.neighbor(displacement);
      steps.receive(Span.of(ray.reply), 0, words.length, ray.rank, direction(ray.axis, -ray.side));
      steps.send(Span.of(words), 0, words.length, ray.rank, direction(ray.axis, ray.side));
    }
    return !rays.isEmpty();
  }

  private long period(int axis) {
    return grid.isPeriodic(axis) ? grid.extent(axis) : Long.MAX_VALUE;
  }

  private void readReply(Ray ray) {
    if (ray.rank == Communicator.NO_RANK) {
      return;
    }
    long[] due = words.clone();
    due[ray.axis] = ray.reply[ray.axis];
    if (!Arrays.equals(due, ray.reply)) {
      throw caller.error(
          TuttiException.Kind.COLLECTIVE_MISMATCH,
          "this rank has %s, but rank %d has %s; along axis %d only that axis's extent may differ"
              .formatted(shape, ray.rank, HaloShape.describe(ray.reply), ray.axis));
    }
    found.add(new Neighbor(ray.rank, ray.axis, ray.side, ray.gap, ray.reply[ray.axis]));
    ray.gap += ray.reply[ray.axis];
  }

  private boolean isOver(Ray ray, long distance) {
    boolean ringIsEmpty = ray.gap == 0 && distance >= period(ray.axis);
    return ray.rank == Communicator.NO_RANK || ray.gap >= shape.widths[ray.axis] || ringIsEmpty;
  }
}
