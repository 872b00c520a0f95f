package dev.tutti.grid;

import dev.tutti.grid.NeighborSearch.Neighbor;
import java.util.ArrayList;
import java.util.List;

/** The cells that go to one neighbour, and those that come from it. Either may be none. */
record Swap(Neighbor neighbor, Box outgoing, Box incoming) {
  /**
   * Plans an exchange as rounds of swaps. Faces take one round. Corners take one per axis, in which
   * faces include the halo that earlier rounds have filled, so no message travels diagonally.
   */
  static List<List<Swap>> rounds(HaloShape shape, List<Neighbor> neighbors) {
    List<List<Swap>> rounds = new ArrayList<>();
    Box known = Box.interiorOf(shape);
    for (int axis = 0; axis < shape.interior.length; axis++) {
      if (shape.corners || axis == 0) {
        rounds.add(new ArrayList<>());
      }
      long width = shape.widths[axis];
      long end = width + shape.interior[axis];
      long filledFrom = width;
      long filledTo = end;
      for (Neighbor neighbor : neighbors) {
        if (neighbor.axis() != axis) {
          continue;
        }
        long out = Math.min(width - neighbor.gap(), shape.interior[axis]);
        long in = Math.min(width - neighbor.gap(), neighbor.extent());
        long outAt = neighbor.side() < 0 ? width : end - out;
        long inAt = neighbor.side() < 0 ? width - neighbor.gap() - in : end + neighbor.gap();
        rounds
            .getLast()
            .add(new Swap(neighbor, known.with(axis, outAt, out), known.with(axis, inAt, in)));
        filledFrom = Math.min(filledFrom, inAt);
        filledTo = Math.max(filledTo, inAt + in);
      }
      if (shape.corners) {
        known = known.with(axis, filledFrom, filledTo - filledFrom);
      }
    }
    return rounds;
  }
}
