package dev.tutti.testing.model;

import dev.tutti.Communicator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A process grid whose ranks count along the last axis fastest.
 *
 * @param extents the number of ranks along each axis
 * @param periodic the axes that wrap round
 */
public record ModelGrid(List<Integer> extents, Set<Integer> periodic) {
  /** Copies the collections. */
  public ModelGrid {
    extents = List.copyOf(extents);
    periodic = Set.copyOf(periodic);
  }

  /** A rank's place along every axis. */
  public List<Integer> coordinatesOf(int rank) {
    return point(rank, extents);
  }

  /** The rank at a displacement from another, or {@link Communicator#NO_RANK} beyond an edge. */
  public int neighbor(int rank, List<Integer> displacement) {
    List<Integer> point = new ArrayList<>();
    for (int coordinate : coordinatesOf(rank)) {
      int axis = point.size();
      point.add(wrap(axis, coordinate + displacement.get(axis), extents.get(axis)));
    }
    return point.contains(-1) ? Communicator.NO_RANK : number(point, extents);
  }

  /** A position on an axis of the given length, or -1 beyond its edges. */
  int wrap(int axis, int position, int length) {
    if (periodic.contains(axis) && length > 0) {
      return Math.floorMod(position, length);
    }
    return position >= 0 && position < length ? position : -1;
  }

  static List<Integer> point(int number, List<Integer> extents) {
    List<Integer> point = new ArrayList<>();
    int rest = number;
    for (int extent : extents.reversed()) {
      point.addFirst(rest % extent);
      rest /= extent;
    }
    return List.copyOf(point);
  }

  static int number(List<Integer> point, List<Integer> extents) {
    int number = 0;
    for (int axis = 0; axis < extents.size(); axis++) {
      number = number * extents.get(axis) + point.get(axis);
    }
    return number;
  }
}
