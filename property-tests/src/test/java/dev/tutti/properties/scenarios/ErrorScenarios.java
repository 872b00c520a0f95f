package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.Communicator.NO_RANK;
import static dev.tutti.properties.scenarios.Ring.next;
import static dev.tutti.properties.scenarios.Ring.previous;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.nio.IntBuffer;
import java.util.stream.LongStream;

/** Mistakes get clear errors, and leave the communicator usable. */
public final class ErrorScenarios {
  private ErrorScenarios() {}

  public static void aMessageThatDoesNotFitIsRefused(Communicator comm) {
    String source = "from rank " + previous(comm);
    for (int length : new int[] {4, 40_000}) {
      int[] untouched = {1, 2, 3};
      Request tooLong = comm.sendAsync(Span.of(new int[length]), next(comm), 7);
      Request otherType = comm.sendAsync(Span.of(new double[length]), next(comm), 8);
      assertFails(
          Kind.TRUNCATION,
          () -> comm.receive(Span.of(untouched), ANY_SOURCE, 7),
          source,
          "tag 7",
          "int[" + length + "]",
          "int[3]");
      Request receive = comm.receiveAsync(Span.of(new long[length]), previous(comm), ANY_TAG);
      assertFails(
          Kind.TYPE_MISMATCH,
          receive::await,
          source,
          "tag 8",
          "double[" + length + "]",
          "long[" + length + "]");
      Request.awaitAll(tooLong, otherType);
      assertThat(untouched).containsExactly(1, 2, 3);
    }
  }

  public static void awaitAllReportsAFailureBehindAnIncompleteRequest(Communicator comm) {
    Request never = comm.receiveAsync(Span.of(new int[1]), previous(comm), 1);
    Request tooShort = comm.receiveAsync(Span.of(new int[1]), previous(comm), 2);
    Request send = comm.sendAsync(Span.of(new int[2]), next(comm), 2);
    assertFails(Kind.TRUNCATION, () -> Request.awaitAll(never, tooShort), "tag 2");
    assertThat(never.cancel()).isTrue();
    send.await();
    comm.barrier();
  }

  public static void badMessageArgumentsAreNamed(Communicator comm) {
    Span data = Span.of(new int[4]);
    String here = " on rank " + comm.rank();
    String limit = "0.." + (comm.size() - 1);
    assertInvalid(
        () -> comm.send(data, comm.size(), 0), "send" + here, "destination " + comm.size(), limit);
    assertInvalid(
        () -> comm.sendAsync(data, ANY_SOURCE, 0),
        "sendAsync" + here,
        "destination ANY_SOURCE",
        limit);
    assertInvalid(() -> comm.send(data, -1, 0), "send" + here, "destination -1", limit);
    assertInvalid(() -> comm.receive(data, -1, 0), "receive" + here, "source -1", limit);
    assertInvalid(() -> comm.tryProbe(-1, 0), "tryProbe" + here, "source -1", limit);
    assertInvalid(() -> comm.send(data, 0, -1), "tag -1", "0..2147483647");
    assertInvalid(() -> comm.receive(data, -2, 0), "receive" + here, "source -2", limit);
    assertInvalid(() -> comm.probe(0, -5), "probe" + here, "tag -5");
    assertInvalid(() -> comm.send(null, 0, 0), "is null");
    assertInvalid(
        () -> comm.receive(Span.of(IntBuffer.allocate(1).asReadOnlyBuffer()), 0, 0), "read-only");
    assertInvalid(
        () -> comm.sendReceive(data.slice(0, 3), 0, 0, data.slice(2, 2), 0, 0), "overlaps");
    assertInvalid(() -> comm.allocateInts(-1), "length -1");
    assertInvalid(() -> comm.abort(256, "why"), "status 256", "1..255", "why");
    assertInvalid(() -> comm.sendAsync(data, NO_RANK, 0).cancel(), "only a receive");
  }

  public static void badCollectiveArgumentsAreNamed(Communicator comm) {
    int size = comm.size();
    Span data = Span.of(new double[4]);
    long[] ones = LongStream.range(0, size).map(_ -> 1).toArray();
    Blocks blocks = Blocks.of(Span.of(new double[size]), ones);
    assertInvalid(
        () -> comm.broadcast(data, size),
        "broadcast on rank " + comm.rank(),
        "root " + size,
        "0.." + (size - 1));
    assertInvalid(() -> comm.allreduce(data, Op.BIT_OR), "BIT_OR cannot combine doubles");
    assertInvalid(() -> comm.allreduce(data, null), "the op is null");
    assertInvalid(() -> comm.allreduce(data.slice(0, 3), Op.MIN_LOC), "items of 2", "length is 3");
    assertInvalid(
        () -> comm.allreduce(data, Span.of(new double[5]), Op.SUM), "double[4]", "double[5]");
    assertInvalid(() -> comm.scan(data, Span.of(new long[4]), Op.SUM), "differ in type");
    assertInvalid(() -> comm.allreduce(data.slice(0, 2), data.slice(1, 2), Op.SUM), "overlaps");
    assertInvalid(
        () -> comm.exclusiveScan(data, Op.ofDoubles("mean", (a, b) -> (a + b) / 2)),
        "mean has no identity");
    assertInvalid(
        () -> comm.allgather(data, Span.of(new double[4 * size + 1])),
        "need " + 4 * size,
        "not " + (4 * size + 1));
    assertInvalid(() -> comm.gather(data, null, comm.rank()), "is null");
    assertInvalid(() -> comm.alltoall(blocks.span(), blocks.span()), "overlaps");
    assertInvalid(() -> comm.alltoallv(blocks, blocks), "overlaps");
    assertInvalid(() -> comm.allgatherv(data, blocks), "own block has 1", "4 on the other");
    assertInvalid(
        () -> comm.allgatherv(data, Blocks.of(data, new long[size + 1])),
        (size + 1) + ", for " + size + " ranks");
    if (size > 1) {
      assertInvalid(
          () -> comm.alltoallv(blocks, Blocks.of(data, ones, new long[size])),
          "overlap one another");
    }
    assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(size);
  }

  public static void aClosedCommunicatorIsRefused(Communicator comm) {
    Communicator closed = comm.duplicate();
    PersistentRequest request = closed.prepareSend(Span.of(new int[1]), 0, 0);
    closed.close();
    closed.close();
    assertFails(Kind.CLOSED, closed::barrier, "barrier on rank " + comm.rank(), "closed");
    assertFails(Kind.CLOSED, request::start, "closed");
  }

  public static void waitingOnAFinishedRankIsAnError(Communicator comm) {
    if (!comm.isRoot()) {
      return;
    }
    int last = comm.size() - 1;
    String reason = last == 0 ? "this rank itself" : "rank " + last + ", which has finished";
    assertFails(
        Kind.PEER_FINISHED, () -> comm.receive(Span.of(new int[1]), last, 3), "tag 3", reason);
    assertFails(Kind.PEER_FINISHED, () -> comm.probe(ANY_SOURCE, 3), "no other rank");
    assertFails(Kind.PEER_FINISHED, () -> comm.send(Span.of(new int[100_000]), last, 3), reason);
    Request receive = comm.receiveAsync(Span.of(new int[1]), last, 3);
    assertFails(Kind.PEER_FINISHED, () -> Request.awaitAny(receive), reason);
  }

  private static void assertInvalid(Runnable call, String... messageParts) {
    assertFails(Kind.INVALID_ARGUMENT, call, messageParts);
  }
}
