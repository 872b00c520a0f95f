package dev.tutti.layers;

import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The reference for halos: a global array whose elements hold their own number, cut unevenly.
 *
 * @param shares for each axis, the cells at each coordinate
 */
record Field(
    Lattice lattice, List<List<Integer>> shares, List<Integer> widths, int cell, boolean corners) {
  static Field random(Random random, Lattice lattice) {
    int most = lattice.extents().size() > 3 ? 2 : 4;
    int least = random.nextInt(3) == 0 ? 0 : 1;
    List<List<Integer>> shares =
        lattice.extents().stream()
            .map(extent -> random.ints(extent, least, most + 1).boxed().toList())
            .toList();
    List<Integer> widths = random.ints(shares.size(), least, most).boxed().toList();
    return new Field(lattice, shares, widths, random.nextInt(4) == 0 ? 3 : 1, random.nextBoolean());
  }

  Halo plan(Grid grid) {
    long[] interior = new long[shares.size() + (cell > 1 ? 1 : 0)];
    Arrays.setAll(interior, axis -> axis < shares.size() ? share(grid.rank(), axis) : cell);
    int[] all = Lattice.ints(widths);
    return corners ? Halo.withCorners(grid, interior, all) : Halo.faces(grid, interior, all);
  }

  /** A rank's array. What is not filled holds a negative number that no other rank has. */
  int[] array(int rank, int first, boolean exchanged) {
    List<Integer> padded =
        IntStream.range(0, shares.size())
            .mapToObj(axis -> share(rank, axis) + 2 * widths.get(axis))
            .toList();
    List<Integer> values = new ArrayList<>();
    for (List<Integer> point : Lattice.allPoints(padded)) {
      int number = globalCell(rank, point, !exchanged ? 0 : corners ? point.size() : 1);
      for (int i = 0; i < cell; i++) {
        values.add(number < 0 ? -1 - rank - 100 * values.size() : first + number * cell + i);
      }
    }
    return Lattice.ints(values);
  }

  /** Or -1, if the point is beyond an edge, or outside the interior along too many axes. */
  private int globalCell(int rank, List<Integer> point, int mostOutside) {
    int number = 0;
    int outside = 0;
    for (int axis = 0; axis < point.size(); axis++) {
      int local = point.get(axis) - widths.get(axis);
      outside += local < 0 || local >= share(rank, axis) ? 1 : 0;
      int total = sum(shares.get(axis));
      int global = local + sum(shares.get(axis).subList(0, lattice.points().get(rank).get(axis)));
      if (lattice.periodic().contains(axis) && total > 0) {
        global = Math.floorMod(global, total);
      }
      if (global < 0 || global >= total) {
        return -1;
      }
      number = number * total + global;
    }
    return outside > mostOutside ? -1 : number;
  }

  private int share(int rank, int axis) {
    return shares.get(axis).get(lattice.points().get(rank).get(axis));
  }

  private static int sum(List<Integer> numbers) {
    return numbers.stream().mapToInt(Integer::intValue).sum();
  }
}
