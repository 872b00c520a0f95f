package dev.tutti.properties.scenarios;

import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Collectives only read what they send, and tell apart the two sides of a call in their errors. */
public final class AccessScenarios {
  /** A collective of one element per block, given what to send and where to receive. */
  private record Call(int sent, int received, BiConsumer<Span, Span> make) {}

  private AccessScenarios() {}

  public static void readOnlyMemoryCanBeSent(Communicator comm) {
    for (Call call : calls(comm, 0)) {
      int[] received = new int[call.received];
      call.make.accept(readOnly(call.sent), Span.of(received));
      if (comm.isRoot()) {
        assertThat(received).containsOnly(1);
      }
    }
    Span data = comm.isRoot() ? readOnly(1) : Span.of(new int[1]);
    comm.broadcast(data, 0);
    assertThat(data.toIntArray()).containsExactly(1);
  }

  public static void readOnlyMemoryAndOtherTypesCannotReceive(Communicator comm) {
    for (Call call : calls(comm, comm.rank())) {
      Span send = Span.of(new int[call.sent]);
      assertInvalid(() -> call.make.accept(send, readOnly(call.received)), "read-only");
      assertInvalid(
          () -> call.make.accept(send, Span.of(new long[call.received])),
          "to send, int[" + call.sent + "]",
          "to receive into, long[" + call.received + "], differ in type");
    }
    if (comm.size() > 1) {
      assertInvalid(() -> comm.broadcast(readOnly(1), Ring.next(comm)), "read-only");
    }
  }

  public static void blocksThatDoNotFitAreNamedByTheirSide(Communicator comm) {
    int size = comm.size();
    Span one = Span.of(new int[1]);
    Span tooLong = Span.of(new int[2 * size]);
    Blocks ones = blocks(Span.of(new int[size]));
    Blocks twos = Blocks.of(tooLong, LongStream.generate(() -> 2).limit(size).toArray());
    assertInvalid(() -> comm.allgather(one, tooLong), "need " + size + " elements to receive into");
    assertInvalid(
        () -> comm.scatter(tooLong, one, comm.rank()), "need " + size + " elements to send");
    assertInvalid(() -> comm.alltoall(ones.span(), tooLong), "differ in length");
    assertInvalid(() -> comm.alltoallv(ones, twos), "own block has 2", "1 on the other");
    assertInvalid(() -> comm.alltoallv(null, ones), "the blocks to send are null");
    assertInvalid(() -> comm.alltoallv(ones, null), "the blocks to receive into are null");
    if (size > 1) {
      Span foreign = ones.block(Ring.next(comm));
      assertInvalid(() -> comm.allgatherv(foreign, ones), "overlaps");
      assertInvalid(() -> comm.allgather(foreign, ones.span()), "overlaps");
    }
  }

  public static void blocksToSendAndToReceiveMayInterleave(Communicator comm) {
    int size = comm.size();
    int[] both = IntStream.range(0, 2 * size).map(_ -> comm.rank()).toArray();
    int[] ones = IntStream.range(0, size).map(_ -> 1).toArray();
    comm.alltoallv(
        Blocks.of(Span.of(both), ones, IntStream.range(0, size).map(i -> 2 * i).toArray()),
        Blocks.of(Span.of(both), ones, IntStream.range(0, size).map(i -> 2 * i + 1).toArray()));
    assertThat(both)
        .isEqualTo(IntStream.range(0, size).flatMap(i -> IntStream.of(comm.rank(), i)).toArray());
  }

  private static List<Call> calls(Communicator comm, int root) {
    int size = comm.size();
    return List.of(
        new Call(1, size, (send, receive) -> comm.gather(send, receive, root)),
        new Call(1, size, (send, receive) -> comm.gatherv(send, blocks(receive), root)),
        new Call(size, 1, (send, receive) -> comm.scatter(send, receive, root)),
        new Call(size, 1, (send, receive) -> comm.scatterv(blocks(send), receive, root)),
        new Call(1, size, comm::allgather),
        new Call(size, size, comm::alltoall),
        new Call(size, size, (send, receive) -> comm.alltoallv(blocks(send), blocks(receive))),
        new Call(1, 1, (send, receive) -> comm.reduce(send, receive, Op.MAX, root)),
        new Call(size, 1, (send, receive) -> comm.reduceScatter(send, receive, Op.MAX)));
  }

  private static Blocks blocks(Span span) {
    return Blocks.of(span, LongStream.generate(() -> 1).limit(span.length()).toArray());
  }

  private static Span readOnly(int length) {
    int[] ones = IntStream.generate(() -> 1).limit(length).toArray();
    return Span.of(IntBuffer.wrap(ones).asReadOnlyBuffer());
  }

  private static void assertInvalid(Runnable call, String... messageParts) {
    assertFails(Kind.INVALID_ARGUMENT, call, messageParts);
  }
}
