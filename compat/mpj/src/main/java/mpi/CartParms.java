package mpi;

import dev.tutti.compat.topology.Cartesian;

/** A grid's extents and periods, and this rank's place in it. */
public class CartParms {
  public int[] dims;
  public boolean[] periods;
  public int[] coords;

  CartParms(Cartesian grid, int rank) {
    dims = grid.extents();
    periods = grid.periods();
    coords = grid.coordinatesOf(rank);
  }
}
