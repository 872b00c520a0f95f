package dev.tutti.testing.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A halo exchange that looks up every halo cell in the global array.
 *
 * @param shares for each axis, the interior cells of the ranks at each coordinate
 * @param widths the halo's width along each axis
 * @param corners whether cells outside the interior along several axes are filled too
 */
public record ModelHalo(
    ModelGrid grid, List<List<Integer>> shares, List<Integer> widths, boolean corners) {
  /** Copies the lists. */
  public ModelHalo {
    shares = shares.stream().map(List::copyOf).toList();
    widths = List.copyOf(widths);
  }

  /** A rank's cells along each axis, without the halo. */
  public List<Integer> interior(int rank) {
    List<Integer> place = grid.coordinatesOf(rank);
    return Model.ranks(place).mapToObj(axis -> shares.get(axis).get(place.get(axis))).toList();
  }

  /** The number of cells in a rank's array, with the halo. */
  public int length(int rank) {
    return padded(rank).stream().reduce(1, Math::multiplyExact);
  }

  /** The ranks' arrays, of one element a cell, after the exchange. */
  public List<Values> exchange(List<Values> arrays) {
    List<List<Integer>> shapes = Model.ranks(arrays).mapToObj(this::padded).toList();
    List<Values> result = new ArrayList<>();
    for (int rank = 0; rank < arrays.size(); rank++) {
      Values cells = arrays.get(rank).slice(0, arrays.get(rank).length());
      List<Integer> place = grid.coordinatesOf(rank);
      for (int cell = 0; cell < cells.length(); cell++) {
        Origin origin = origin(place, ModelGrid.point(cell, shapes.get(rank)));
        if (origin.place.size() == place.size()) {
          int owner = ModelGrid.number(origin.place, grid.extents());
          cells.put(cell, arrays.get(owner), ModelGrid.number(origin.cell, shapes.get(owner)), 1);
        }
      }
      result.add(cells);
    }
    return List.copyOf(result);
  }

  /** A cell's owner and its position there. It lacks some axes if the cell is not filled. */
  private record Origin(List<Integer> place, List<Integer> cell) {}

  private Origin origin(List<Integer> place, List<Integer> cell) {
    Origin origin = new Origin(new ArrayList<>(), new ArrayList<>());
    int axesOutside = 0;
    for (int axis = 0; axis < place.size(); axis++) {
      List<Integer> cut = shares.get(axis);
      int local = cell.get(axis) - widths.get(axis);
      axesOutside += local < 0 || local >= cut.get(place.get(axis)) ? 1 : 0;
      int global = grid.wrap(axis, start(cut, place.get(axis)) + local, start(cut, cut.size()));
      if (global < 0 || (axesOutside > 1 && !corners)) {
        break;
      }
      int owner = 0;
      while (start(cut, owner + 1) <= global) {
        owner++;
      }
      origin.place.add(owner);
      origin.cell.add(global - start(cut, owner) + widths.get(axis));
    }
    return origin;
  }

  private List<Integer> padded(int rank) {
    List<Integer> interior = interior(rank);
    return Model.ranks(interior)
        .mapToObj(axis -> interior.get(axis) + 2 * widths.get(axis))
        .toList();
  }

  private static int start(List<Integer> cut, int coordinate) {
    int start = 0;
    for (int before = 0; before < coordinate; before++) {
      start += cut.get(before);
    }
    return start;
  }
}
