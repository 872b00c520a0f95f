package dev.tutti.examples;

import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.partition.Partition;
import java.util.Arrays;

/**
 * One rank's rectangle of the plate in {@link Heat}. Its arrays have a halo of one cell, so its own
 * rows and columns count from 1.
 */
record Patch(int size, int top, int left, int rows, int columns) {
  private static final double DIFFUSIVITY = 0.2;

  // Row, column and radius, as fractions of the plate. The last lies by the edges that join.
  private static final double[][] HOT_DISCS = {
    {0.3, 0.35, 0.16}, {0.72, 0.55, 0.1}, {0.6, 0.9, 0.1}
  };

  static Patch of(Grid grid, int rank, int size) {
    int[] at = grid.coordinatesOf(rank);
    int top = cut(size, at[0], grid.extent(0));
    int left = cut(size, at[1], grid.extent(1));
    int bottom = cut(size, at[0] + 1, grid.extent(0));
    int right = cut(size, at[1] + 1, grid.extent(1));
    return new Patch(size, top, left, bottom - top, right - left);
  }

  /** The cuts of {@link #of} along one axis. */
  static Partition cuts(int size, int parts) {
    long[] counts = new long[parts];
    Arrays.setAll(counts, part -> cut(size, part + 1, parts) - cut(size, part, parts));
    return Partition.blocks(counts);
  }

  double[] initialTemperatures() {
    double[] cells = new double[(rows + 2) * stride()];
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= columns; column++) {
        for (double[] disc : HOT_DISCS) {
          double y = (top + row - 0.5) / size - disc[0];
          double x = (left + column - 0.5) / size - disc[1];
          cells[row * stride() + column] += x * x + y * y < disc[2] * disc[2] ? 1 : 0;
        }
      }
    }
    return cells;
  }

  /** Advances the cells that do not touch the halo. */
  void diffuseMiddle(double[] now, double[] next) {
    diffuse(now, next, 2, rows - 1, 2, columns - 1);
  }

  /** Advances the cells that touch the halo. */
  void diffuseRim(double[] now, double[] next) {
    if (rows > 0 && columns > 0) {
      diffuse(now, next, 1, 1, 1, columns);
      diffuse(now, next, rows, rows, 1, columns);
      diffuse(now, next, 1, rows, 1, 1);
      diffuse(now, next, 1, rows, columns, columns);
    }
  }

  /** A view of the cells without the halo. */
  Span interiorOf(double[] cells) {
    return rectangle(Span.of(cells), stride() + 1, stride());
  }

  /** A view of where this patch lies in the whole plate. */
  Span placeIn(Span plate) {
    return rectangle(plate, top * size + left, size);
  }

  private void diffuse(
      double[] now, double[] next, int firstRow, int lastRow, int firstColumn, int lastColumn) {
    int stride = stride();
    for (int row = firstRow; row <= lastRow; row++) {
      for (int i = row * stride + firstColumn; i <= row * stride + lastColumn; i++) {
        double around = now[i - stride] + now[i + stride] + now[i - 1] + now[i + 1];
        next[i] = now[i] + DIFFUSIVITY * (around - 4 * now[i]);
      }
    }
  }

  private Span rectangle(Span array, int first, int stride) {
    return array.slice(first, array.length() - first).strided(rows, columns, stride);
  }

  private int stride() {
    return columns + 2;
  }

  private static int cut(int size, int part, int parts) {
    return (int) ((long) size * part / parts);
  }
}
