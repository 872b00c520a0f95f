package dev.tutti.cli.calibrate;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.spi.ByteSize;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A round of calls on arrays, which is timed on real ranks and predicted on simulated ones. */
record Workload(Kind kind, int bytes) {
  enum Kind {
    /** A message from the first rank to the last, and one back. */
    PINGPONG,
    /** The two at the same time. */
    EXCHANGE,
    /** Many messages one way, and one back. */
    STREAM,
    /** Each rank of the first half sends to one of the second, which answers briefly. */
    FLOOD,
    BARRIER,
    /** From the first rank, and then from the last. */
    BROADCAST,
    ALLREDUCE,
    /** The size is per peer. */
    ALLTOALL,
    /** A step of a solver: asynchronous swaps with both neighbours, and two sums. */
    SOLVER,
    /** A step of a particle code: counts, blocks of uneven sizes, and a scan. */
    PARTICLES
  }

  static final int STREAM_MESSAGES = 32;

  /** Allocates what a rank needs, and returns its part of one round. */
  Runnable prepare(Communicator comm) {
    long length = bytes / Double.BYTES;
    long blocks = kind == Kind.ALLTOALL || kind == Kind.PARTICLES ? comm.size() : 1;
    Span in = Span.zeros(ElementType.DOUBLE, blocks * length);
    Span out = in.copy();
    int last = comm.size() - 1;
    int other = comm.rank() == 0 ? last : comm.rank() == last ? 0 : NO_RANK;
    int half = comm.size() / 2;
    int opposite = comm.rank() >= 2 * half ? NO_RANK : (comm.rank() + half) % (2 * half);
    return switch (kind) {
      case PINGPONG -> () -> sendAndAnswer(comm, other, in, 1, in);
      case EXCHANGE -> () -> comm.sendReceive(in, other, 0, out, other, 0);
      case STREAM -> () -> sendAndAnswer(comm, other, in, STREAM_MESSAGES, in);
      case FLOOD -> () -> sendAndAnswer(comm, opposite, in, 1, in.slice(0, 1));
      case BARRIER -> comm::barrier;
      case BROADCAST ->
          () -> {
            comm.broadcast(in, 0);
            comm.broadcast(in, last);
          };
      case ALLREDUCE -> () -> comm.allreduce(in, out, Op.SUM);
      case ALLTOALL -> () -> comm.alltoall(in, out);
      case SOLVER -> solverStep(comm, in, out);
      case PARTICLES -> particleStep(comm, in, out);
    };
  }

  /** The seconds that the slowest rank takes for each of so many rounds. */
  static double time(Communicator comm, Runnable round, int rounds) {
    // The first round brings its data back into the cache.
    round.run();
    comm.barrier();
    double start = comm.time();
    for (int i = 0; i < rounds; i++) {
      round.run();
    }
    return comm.allreduce((comm.time() - start) / rounds, Op.MAX);
  }

  private static void sendAndAnswer(
      Communicator comm, int peer, Span data, int times, Span answer) {
    if (comm.rank() < peer) {
      for (int i = 0; i < times; i++) {
        comm.send(data, peer, 0);
      }
      comm.receive(answer, peer, 0);
    } else {
      for (int i = 0; i < times; i++) {
        comm.receive(data, peer, 0);
      }
      comm.send(answer, peer, 0);
    }
  }

  private static Runnable solverStep(Communicator comm, Span edge, Span fromLeft) {
    Span fromRight = fromLeft.copy();
    int right = (comm.rank() + 1) % comm.size();
    int left = Math.floorMod(comm.rank() - 1, comm.size());
    return () -> {
      Request.awaitAll(
          List.of(
              comm.receiveAsync(fromLeft, left, 0),
              comm.receiveAsync(fromRight, right, 1),
              comm.sendAsync(edge, right, 0),
              comm.sendAsync(edge, left, 1)));
      var _ = comm.allreduce(comm.allreduce(1.0, Op.SUM), Op.MAX);
    };
  }

  private static Runnable particleStep(Communicator comm, Span leaving, Span arriving) {
    int most = (int) (leaving.length() / comm.size());
    int[] counts = new int[comm.size()];
    Arrays.setAll(counts, peer -> most / (1 + (comm.rank() + 2 * peer) % 3));
    int[] expected = new int[comm.size()];
    return () -> {
      comm.alltoall(Span.of(counts), Span.of(expected));
      comm.alltoallv(Blocks.of(leaving, counts), Blocks.of(arriving, expected));
      var _ = comm.exclusiveScan((long) expected[0], Op.SUM);
    };
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + (bytes == 0 ? "" : " " + ByteSize.format(bytes));
  }
}
