package dev.tutti.toolkit.io;

import java.io.IOException;
import java.util.Arrays;

/**
 * Cuts a rank's box into smaller ones that fit a buffer, in the order of the file. All arrays here
 * have the file's slowest axis first.
 */
final class Tiles {
  /** Takes one tile. It must not keep the arrays. */
  interface Visitor {
    void visit(long[] start, long[] size) throws IOException;
  }

  private Tiles() {}

  /** The box has at least one axis and one element. The tiles' starts count from its corner. */
  static void forEach(long[] box, long capacity, Visitor visitor) throws IOException {
    long[] full = new long[box.length];
    long room = capacity;
    for (int axis = box.length - 1; axis >= 0; axis--) {
      full[axis] = Math.min(box[axis], room);
      room = full[axis] == box[axis] ? room / box[axis] : 1;
    }
    long[] start = new long[box.length];
    long[] size = new long[box.length];
    do {
      Arrays.setAll(size, axis -> Math.min(full[axis], box[axis] - start[axis]));
      visitor.visit(start, size);
    } while (advance(start, full, box, box.length));
  }

  /** Counts along the first {@code axes} axes, the last fastest, and says whether any is left. */
  static boolean advance(long[] index, long[] step, long[] end, int axes) {
    for (int axis = axes - 1; axis >= 0; axis--) {
      index[axis] += step[axis];
      if (index[axis] < end[axis]) {
        return true;
      }
      index[axis] = 0;
    }
    return false;
  }
}
