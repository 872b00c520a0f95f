package mpi;

import dev.tutti.compat.topology.Cartesian;

/** A grid's extents and periods, and this rank's place in it. */
public final class CartParms {
  private final int[] extents;
  private final boolean[] periods;
  private final int[] coordinates;

  CartParms(Cartesian grid, int rank) {
    extents = grid.extents();
    periods = grid.periods();
    coordinates = grid.coordinatesOf(rank);
  }

  public int getDimCount() {
    return extents.length;
  }

  public int getDim(int axis) {
    return extents[axis];
  }

  public boolean getPeriod(int axis) {
    return periods[axis];
  }

  public int getCoord(int axis) {
    return coordinates[axis];
  }
}
