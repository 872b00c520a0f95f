package dev.tutti.cli.bench;

import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;

/** Exchanges the four faces, one cell wide, of a square tile on a periodic grid. */
final class HaloCell extends Cell {
  private final Grid grid;
  private final Halo halo;
  private final long side;

  private HaloCell(Buffers buffers, int length, Topology topology) {
    super(buffers, room(length), 0);
    side = side(length);
    grid = Grid.of(comm, topology.periodic(0, 1));
    halo = Halo.faces(grid, new long[] {side, side}, 1);
  }

  static Cell onSquareGrid(Buffers buffers, int length) {
    return new HaloCell(buffers, length, Topology.automatic(2));
  }

  static Cell onOneRow(Buffers buffers, int length) {
    return new HaloCell(buffers, length, Topology.of(1, buffers.comm().size()));
  }

  static long room(int length) {
    return (side(length) + 2) * (side(length) + 2);
  }

  private static long side(int length) {
    return (long) Math.sqrt(length);
  }

  @Override
  void call() {
    input.rewrite();
    halo.exchange(in);
  }

  @Override
  long movedBytes() {
    return 4 * side * Double.BYTES;
  }

  @Override
  void verify(String name) {
    Doubles.check(name, in, this::expected);
  }

  private double expected(long index) {
    long width = side + 2;
    int down = beyond(index / width);
    int right = beyond(index % width);
    // The interior and the corners stay as they were.
    return (down == 0) == (right == 0)
        ? input.valueAt(comm.rank(), index)
        : input.valueAt(grid.neighbor(down, right), index - side * (down * width + right));
  }

  private int beyond(long coordinate) {
    return coordinate == 0 ? -1 : coordinate > side ? 1 : 0;
  }
}
