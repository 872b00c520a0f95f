package dev.tutti.layers;

import dev.tutti.grid.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The reference for a grid: a plain list of every rank's coordinates. */
record Lattice(
    List<Integer> extents,
    List<Integer> periodic,
    List<Integer> forced,
    boolean shuffled,
    List<List<Integer>> points) {
  private static final int MOST_RANKS = 12;

  /** Mostly with extents of 1 and 2. */
  static Lattice random(Random random, int axes) {
    List<Integer> extents = new ArrayList<>();
    for (int axis = 0, ranks = 1; axis < axes; axis++) {
      int extent = new int[] {1, 1, 2, 2, 2, 3, 4, 5}[random.nextInt(8)];
      extents.add(ranks * extent > MOST_RANKS ? 1 : extent);
      ranks *= extents.getLast();
    }
    Collections.shuffle(extents, random);
    return random(random, extents);
  }

  /** With so many ranks. */
  static Lattice random(Random random, int axes, int ranks) {
    List<Integer> extents = new ArrayList<>(Collections.nCopies(axes, 1));
    for (int rest = ranks, factor = 2; rest > 1; factor++) {
      for (; rest % factor == 0; rest /= factor) {
        int axis = random.nextInt(axes);
        extents.set(axis, extents.get(axis) * factor);
      }
    }
    return random(random, extents);
  }

  static Lattice random(Random random, List<Integer> extents) {
    int axes = extents.size();
    List<List<Integer>> points = allPoints(extents);
    boolean shuffled = random.nextInt(3) == 0;
    if (shuffled) {
      Collections.shuffle(points, random);
    }
    return new Lattice(extents, some(random, axes), some(random, axes), shuffled, points);
  }

  /** Every point of a box, the last axis fastest. */
  static List<List<Integer>> allPoints(List<Integer> extents) {
    List<List<Integer>> points = new ArrayList<>(List.of(List.of()));
    for (int extent : extents) {
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> point : points) {
        for (int i = 0; i < extent; i++) {
          longer.add(new ArrayList<>(point));
          longer.getLast().add(i);
        }
      }
      points = longer;
    }
    return points;
  }

  static int[] ints(List<Integer> list) {
    return list.stream().mapToInt(Integer::intValue).toArray();
  }

  Topology topology() {
    Topology plain = Topology.of(ints(extents)).periodic(ints(periodic)).partitioned(ints(forced));
    return shuffled
        ? plain.mappedBy(point -> points.indexOf(Arrays.stream(point).boxed().toList()))
        : plain;
  }

  /** The rank at a displacement from another, or -1. */
  int neighbor(int rank, int[] displacement) {
    List<Integer> point = new ArrayList<>();
    for (int axis = 0; axis < displacement.length; axis++) {
      int moved = points.get(rank).get(axis) + displacement[axis];
      point.add(periodic.contains(axis) ? Math.floorMod(moved, extents.get(axis)) : moved);
    }
    return points.indexOf(point);
  }

  private static List<Integer> some(Random random, int axes) {
    return IntStream.range(0, axes).filter(_ -> random.nextInt(3) > 0).boxed().toList();
  }
}
