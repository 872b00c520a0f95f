package dev.tutti.grid;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Which rank is at which coordinates. A point is numbered with the last axis fastest. */
final class Numbering {
  private final int[] extents;

  // Both are empty, unless some rank differs from its point.
  private int[] rankByPoint = {};
  private int[] pointByRank = {};

  Numbering(int[] extents, @Nullable ToIntFunction<int[]> mapping, int ranks, Caller caller) {
    this.extents = extents;
    if (mapping != null) {
      tabulate(mapping, ranks, caller);
    }
  }

  int rankAt(int[] coordinates) {
    int point = 0;
    for (int axis = 0; axis < extents.length; axis++) {
      point = point * extents[axis] + coordinates[axis];
    }
    return rankByPoint.length == 0 ? point : rankByPoint[point];
  }

  int[] coordinatesOf(int rank) {
    return coordinatesOfPoint(pointByRank.length == 0 ? rank : pointByRank[rank]);
  }

  /** The ranks in the order of their points, or "" if that is their own order. */
  String describe() {
    return rankByPoint.length == 0 ? "" : " ranks=" + Arrays.toString(rankByPoint);
  }

  private int[] coordinatesOfPoint(int point) {
    int[] coordinates = new int[extents.length];
    for (int axis = extents.length - 1, rest = point; axis >= 0; axis--) {
      coordinates[axis] = rest % extents[axis];
      rest /= extents[axis];
    }
    return coordinates;
  }

  private void tabulate(ToIntFunction<int[]> mapping, int size, Caller caller) {
    int[] ranks = new int[size];
    int[] points = new int[size];
    Arrays.fill(points, -1);
    boolean differs = false;
    for (int point = 0; point < size; point++) {
      int rank = mapping.applyAsInt(coordinatesOfPoint(point));
      if (rank < 0 || rank >= size) {
        throw caller.invalid(
            "the mapping gives %s rank %d, which is outside 0..%d"
                .formatted(name(point), rank, size - 1));
      }
      if (points[rank] >= 0) {
        throw caller.invalid(
            "the mapping gives both %s and %s rank %d"
                .formatted(name(points[rank]), name(point), rank));
      }
      ranks[point] = rank;
      points[rank] = point;
      differs |= rank != point;
    }
    if (differs) {
      rankByPoint = ranks;
      pointByRank = points;
    }
  }

  private String name(int point) {
    return Arrays.toString(coordinatesOfPoint(point));
  }
}
