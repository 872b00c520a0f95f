package dev.tutti.compat.topology;

import dev.tutti.Communicator;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Ranks on a grid, in row-major order. */
public final class Cartesian implements Topology {
  private final int[] extents;
  private final boolean[] periods;
  private final int size;

  /** A grid that has room in a communicator of so many ranks. */
  public Cartesian(int[] extents, boolean[] periods, int ranks) {
    this.extents = MpiError.atLeast(0, extents, "dimensions").clone();
    this.periods = oneForEachAxis(periods, "periods");
    long product = 1;
    for (int extent : extents) {
      product *= extent;
      if (extent < 1 || product > ranks) {
        throw ErrorClass.DIMS.error(
            "the dimensions %s must be at least 1, and their product at most %d",
            Arrays.toString(extents), ranks);
      }
    }
    size = (int) product;
  }

  public int size() {
    return size;
  }

  public int[] extents() {
    return extents.clone();
  }

  public boolean[] periods() {
    return periods.clone();
  }

  public int[] coordinatesOf(int rank) {
    if (rank < 0 || rank >= size) {
      throw ErrorClass.RANK.error("rank %d is outside 0..%d", rank, size - 1);
    }
    int[] coordinates = new int[extents.length];
    for (int axis = extents.length - 1, rest = rank; axis >= 0; axis--) {
      coordinates[axis] = rest % extents[axis];
      rest /= extents[axis];
    }
    return coordinates;
  }

  public int rankAt(int[] coordinates) {
    MpiError.atLeast(extents.length, coordinates, "coordinates");
    int rank = 0;
    for (int axis = 0; axis < extents.length; axis++) {
      if (!exists(axis, coordinates[axis])) {
        throw ErrorClass.ARG.error(
            "coordinate %d is outside 0..%d, and dimension %d is not periodic",
            coordinates[axis], extents[axis] - 1, axis);
      }
      rank = rank * extents[axis] + Math.floorMod(coordinates[axis], extents[axis]);
    }
    return rank;
  }

  /** The rank so far along an axis, or {@code NO_RANK} beyond the edge. */
  public int shifted(int rank, int axis, long distance) {
    if (axis < 0 || axis >= extents.length) {
      throw ErrorClass.DIMS.error("direction %d is outside 0..%d", axis, extents.length - 1);
    }
    int[] coordinates = coordinatesOf(rank);
    long place = coordinates[axis] + distance;
    coordinates[axis] = Math.floorMod(place, extents[axis]);
    return exists(axis, place) ? rankAt(coordinates) : Communicator.NO_RANK;
  }

  /** The grid of the axes that are kept. */
  public Cartesian subgrid(boolean[] kept) {
    boolean[] flags = oneForEachAxis(kept, "flags");
    int[] axes = IntStream.range(0, extents.length).filter(axis -> flags[axis]).toArray();
    boolean[] keptPeriods = new boolean[axes.length];
    for (int i = 0; i < axes.length; i++) keptPeriods[i] = periods[axes[i]];
    return new Cartesian(
        IntStream.of(axes).map(axis -> extents[axis]).toArray(), keptPeriods, size);
  }

  /** The lowest rank of the {@link #subgrid} that a rank is in. */
  public int firstInSubgrid(int rank, boolean[] kept) {
    int[] coordinates = coordinatesOf(rank);
    for (int axis = 0; axis < extents.length; axis++) {
      coordinates[axis] = kept[axis] ? 0 : coordinates[axis];
    }
    return rankAt(coordinates);
  }

  @Override
  public int[] sources(int rank) {
    int[] neighbours = new int[2 * extents.length];
    for (int i = 0; i < neighbours.length; i++) {
      neighbours[i] = shifted(rank, i / 2, i % 2 == 0 ? -1 : 1);
    }
    return neighbours;
  }

  @Override
  public int sendTag(int destinationIndex) {
    return destinationIndex;
  }

  /** What comes from below was sent upwards, even if one rank is both neighbours. */
  @Override
  public int receiveTag(int sourceIndex) {
    return sourceIndex ^ 1;
  }

  private boolean exists(int axis, long coordinate) {
    return periods[axis] || (coordinate >= 0 && coordinate < extents[axis]);
  }

  private boolean[] oneForEachAxis(boolean[] flags, String name) {
    if (MpiError.present(flags, "the array of " + name).length < extents.length) {
      throw ErrorClass.ARG.error(
          "the array of %s has %d entries, but needs %d", name, flags.length, extents.length);
    }
    return Arrays.copyOf(flags, extents.length);
  }
}
