package dev.tutti.simulator.corpus;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.Arrays;

/** Every collective, callable with the same few arguments. */
enum Collective {
  BARRIER,
  BROADCAST,
  GATHER,
  GATHERV,
  SCATTER,
  SCATTERV,
  REDUCE,
  ALLREDUCE,
  SCAN,
  EXCLUSIVE_SCAN,
  REDUCE_SCATTER,
  REDUCE_SCATTERV,
  ALLGATHER,
  ALLGATHERV,
  ALLTOALL,
  ALLTOALLV;

  /** The length is that of the data, or of each block. */
  record Arguments(int root, Op op, ElementType type, int length) {
    static final Arguments USUAL = new Arguments(0, Op.SUM, ElementType.INT, 2);
  }

  boolean hasRoot() {
    return compareTo(BROADCAST) >= 0 && compareTo(REDUCE) <= 0;
  }

  boolean hasOp() {
    return compareTo(REDUCE) >= 0 && compareTo(REDUCE_SCATTERV) <= 0;
  }

  void call(Communicator comm, boolean async) {
    call(comm, async, Arguments.USUAL);
  }

  void call(Communicator comm, boolean async, Arguments arguments) {
    Buffers b = new Buffers(comm, arguments);
    if (async) {
      start(comm, b).await();
      return;
    }
    int root = arguments.root;
    Op op = arguments.op;
    switch (this) {
      case BARRIER -> comm.barrier();
      case BROADCAST -> comm.broadcast(b.in, root);
      case GATHER -> comm.gather(b.in, b.allOut.span(), root);
      case GATHERV -> comm.gatherv(b.in, b.allOut, root);
      case SCATTER -> comm.scatter(b.allIn.span(), b.out, root);
      case SCATTERV -> comm.scatterv(b.allIn, b.out, root);
      case REDUCE -> comm.reduce(b.in, b.out, op, root);
      case ALLREDUCE -> comm.allreduce(b.in, b.out, op);
      case SCAN -> comm.scan(b.in, b.out, op);
      case EXCLUSIVE_SCAN -> comm.exclusiveScan(b.in, b.out, op);
      case REDUCE_SCATTER -> comm.reduceScatter(b.allIn.span(), b.out, op);
      case REDUCE_SCATTERV -> comm.reduceScatterv(b.allIn, b.out, op);
      case ALLGATHER -> comm.allgather(b.in, b.allOut.span());
      case ALLGATHERV -> comm.allgatherv(b.in, b.allOut);
      case ALLTOALL -> comm.alltoall(b.allIn.span(), b.allOut.span());
      case ALLTOALLV -> comm.alltoallv(b.allIn, b.allOut);
    }
  }

  Request start(Communicator comm, Buffers b) {
    int root = b.arguments.root;
    Op op = b.arguments.op;
    return switch (this) {
      case BARRIER -> comm.barrierAsync();
      case BROADCAST -> comm.broadcastAsync(b.in, root);
      case GATHER -> comm.gatherAsync(b.in, b.allOut.span(), root);
      case GATHERV -> comm.gathervAsync(b.in, b.allOut, root);
      case SCATTER -> comm.scatterAsync(b.allIn.span(), b.out, root);
      case SCATTERV -> comm.scattervAsync(b.allIn, b.out, root);
      case REDUCE -> comm.reduceAsync(b.in, b.out, op, root);
      case ALLREDUCE -> comm.allreduceAsync(b.in, b.out, op);
      case SCAN -> comm.scanAsync(b.in, b.out, op);
      case EXCLUSIVE_SCAN -> comm.exclusiveScanAsync(b.in, b.out, op);
      case REDUCE_SCATTER -> comm.reduceScatterAsync(b.allIn.span(), b.out, op);
      case REDUCE_SCATTERV -> comm.reduceScattervAsync(b.allIn, b.out, op);
      case ALLGATHER -> comm.allgatherAsync(b.in, b.allOut.span());
      case ALLGATHERV -> comm.allgathervAsync(b.in, b.allOut);
      case ALLTOALL -> comm.alltoallAsync(b.allIn.span(), b.allOut.span());
      case ALLTOALLV -> comm.alltoallvAsync(b.allIn, b.allOut);
    };
  }

  /** Memory enough for any of them. */
  static final class Buffers {
    final Arguments arguments;
    final Span in;
    final Span out;
    final Blocks allIn;
    final Blocks allOut;

    Buffers(Communicator comm, Arguments arguments) {
      this.arguments = arguments;
      int[] counts = new int[comm.size()];
      Arrays.fill(counts, arguments.length);
      in = Span.zeros(arguments.type, arguments.length);
      out = in.copy();
      allIn = Blocks.of(Span.zeros(arguments.type, in.length() * comm.size()), counts);
      allOut = Blocks.of(allIn.span().copy(), counts);
    }
  }
}
