package dev.tutti.cli.bench;

import dev.tutti.Span;
import dev.tutti.index.IndexMap;
import java.util.SplittableRandom;

/** Gathers as many slots as the rank has entries. Each names a random entry of a random rank. */
final class IndexMapCell extends Cell {
  private final int[] owners;
  private final int[] indices;
  private final IndexMap map;

  IndexMapCell(Buffers buffers, int length) {
    super(buffers, length, length);
    SplittableRandom random = new SplittableRandom(comm.rank());
    owners = random.ints(length, 0, comm.size()).toArray();
    indices = random.ints(length, 0, length).toArray();
    // Even the smallest map must communicate.
    owners[0] = (comm.rank() + 1) % comm.size();
    map = IndexMap.of(comm, length, Span.of(owners), Span.of(indices));
  }

  @Override
  void call() {
    input.rewrite();
    map.gather(in, out);
  }

  @Override
  void verify(String name) {
    Doubles.check(name, out, i -> input.valueAt(owners[(int) i], indices[(int) i]));
  }
}
