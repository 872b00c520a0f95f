package dev.tutti.cli.bench;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import java.util.Arrays;

/** One operation at one size: its data, its calls, and the check of what they delivered. */
final class Cell {
  private final Communicator comm;
  private final Operation operation;
  private final int length;
  private final Span in;
  private final Span out;
  private final Blocks inBlocks;
  private final Blocks outBlocks;
  private int root;

  /** Uses the start of two spans that each hold {@code length} doubles per rank. */
  Cell(Communicator comm, Operation operation, int length, Span input, Span output) {
    this.comm = comm;
    this.operation = operation;
    this.length = length;
    long[] counts = new long[comm.size()];
    Arrays.fill(counts, length);
    inBlocks = Blocks.of(input, counts);
    outBlocks = Blocks.of(output, counts);
    long used = operation == Operation.ALLTOALLV ? (long) length * comm.size() : length;
    in = input.slice(0, used);
    out = output.slice(0, used);
    for (long i = 0; i < used; i++) {
      in.setDouble(i, value(comm.rank(), i));
      out.setDouble(i, Double.NaN);
    }
  }

  /** Makes so many calls, and returns the seconds that one took on this rank. */
  double time(int calls) {
    double start = comm.time();
    for (int i = 0; i < calls; i++) {
      call();
    }
    return (comm.time() - start) / calls / (operation == Operation.PINGPONG ? 2 : 1);
  }

  void verify() {
    Span result = operation == Operation.ALLREDUCE || operation == Operation.ALLTOALLV ? out : in;
    for (long i = 0; i < result.length(); i++) {
      if (result.getDouble(i) != expected(i)) {
        throw new IllegalStateException(
            "%s of %s gave %s at index %d, not %s"
                .formatted(operation, in, result.getDouble(i), i, expected(i)));
      }
    }
  }

  private void call() {
    switch (operation) {
      case BARRIER -> comm.barrier();
      case PINGPONG -> pingPong();
      case ALLREDUCE -> comm.allreduce(in, out, Op.SUM);
      case BROADCAST -> {
        comm.broadcast(in, root);
        root = (root + 1) % comm.size();
      }
      case ALLTOALLV -> comm.alltoallv(inBlocks, outBlocks);
    }
  }

  private void pingPong() {
    if (comm.rank() == 0) {
      comm.send(in, 1, 0);
      comm.receive(in, 1, 0);
    } else if (comm.rank() == 1) {
      comm.receive(in, 0, 0);
      comm.send(in, 0, 0);
    }
  }

  private double expected(long index) {
    int size = comm.size();
    return switch (operation) {
      case BARRIER, BROADCAST -> value(0, index);
      case PINGPONG -> value(comm.rank() == 1 ? 0 : comm.rank(), index);
      case ALLREDUCE -> size * (value(0, index) + value(size - 1, index)) / 2;
      case ALLTOALLV -> value((int) (index / length), (long) comm.rank() * length + index % length);
    };
  }

  /** Whole numbers, so that sums are exact in any order. */
  private static double value(int rank, long index) {
    return 1_000_003.0 * rank + (double) index;
  }
}
