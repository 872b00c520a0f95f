package dev.tutti.cli.bench;

import dev.tutti.Blocks;
import dev.tutti.Op;
import java.util.Arrays;

/** The cells that call a collective. */
final class CollectiveCells {
  private CollectiveCells() {}

  static final class Barrier extends Cell {
    Barrier(Buffers buffers) {
      super(buffers, 0, 0);
    }

    @Override
    void call() {
      comm.barrier();
    }

    @Override
    void verify(String name) {
      // A barrier delivers nothing.
    }
  }

  static final class Allreduce extends Cell {
    Allreduce(Buffers buffers, int length) {
      super(buffers, length, length);
    }

    @Override
    void call() {
      input.rewrite();
      comm.allreduce(in, out, Op.SUM);
    }

    @Override
    void verify(String name) {
      int size = comm.size();
      Doubles.check(name, out, i -> size * (input.valueAt(0, i) + input.valueAt(size - 1, i)) / 2);
    }
  }

  static final class Broadcast extends Cell {
    private int root;

    Broadcast(Buffers buffers, int length) {
      super(buffers, length, 0);
    }

    @Override
    void call() {
      if (comm.rank() == root) {
        input.rewrite();
      }
      comm.broadcast(in, root);
      root = (root + 1) % comm.size();
    }

    @Override
    void reset() {
      super.reset();
      root = 0;
    }

    @Override
    void verify(String name) {
      int writer = input.isRewritten() ? Math.floorMod(root - 1, comm.size()) : 0;
      Doubles.check(name, in, i -> input.valueAt(writer, i));
    }
  }

  static final class Alltoallv extends Cell {
    private final long length;
    private final Blocks inBlocks;
    private final Blocks outBlocks;

    Alltoallv(Buffers buffers, long length) {
      super(buffers, length * buffers.comm().size(), length * buffers.comm().size());
      this.length = length;
      long[] counts = new long[comm.size()];
      Arrays.fill(counts, length);
      inBlocks = Blocks.of(in, counts);
      outBlocks = Blocks.of(out, counts);
    }

    @Override
    void call() {
      input.rewrite();
      comm.alltoallv(inBlocks, outBlocks);
    }

    @Override
    long movedBytes() {
      return length * Double.BYTES;
    }

    @Override
    void verify(String name) {
      long mine = comm.rank() * length;
      Doubles.check(name, out, i -> input.valueAt((int) (i / length), mine + i % length));
    }
  }
}
