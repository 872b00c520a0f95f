package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.Communicator.NO_RANK;
import static dev.tutti.properties.scenarios.Ring.next;
import static dev.tutti.properties.scenarios.Ring.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Message;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.testing.memory.Bits;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.memory.OpaqueSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Matching, order and sizes of point-to-point messages. */
public final class MessageScenarios {
  private MessageScenarios() {}

  public static void everySizeAndKindOfSpanArrives(Communicator comm) {
    SplittableRandom random = new SplittableRandom(comm.rank());
    OpaqueSpace opaque = new OpaqueSpace();
    int[] lengths = {0, 1, 5, 6, 41, 2046, 2047, 2048, 2049, 3000, 16_385, 70_001};
    for (ElementType type : ElementType.values()) {
      int length = lengths[Arrays.asList(ElementType.values()).indexOf(type) % lengths.length];
      GuardedSpan send = GuardedSpan.random(comm, opaque, type, length, random);
      GuardedSpan receive = GuardedSpan.random(comm, opaque, type, length + 2, random);
      send.put(0, values(type, length, comm.rank()));
      receive.expect(0, values(type, length, previous(comm)));

      Status status =
          comm.sendReceive(send.span(), next(comm), length, receive.span(), ANY_SOURCE, length);

      assertThat(status).isEqualTo(new Status(previous(comm), length, type, length));
      send.verify("sent");
      receive.verify("received, with the rest untouched");
    }
  }

  public static void messagesOfOneSenderKeepTheirOrder(Communicator comm) {
    List<Request> sends = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      int[] message = new int[i % 3 == 0 ? 20_000 : 1];
      message[0] = i;
      sends.add(comm.sendAsync(Span.of(message), next(comm), i % 2));
    }
    int[] message = new int[20_000];
    for (int i = 0; i < 30; i++) {
      comm.receive(
          Span.of(message), i % 4 < 2 ? ANY_SOURCE : previous(comm), i % 5 == 0 ? i % 2 : ANY_TAG);
      assertThat(message[0]).isEqualTo(i);
    }
    Request.awaitAll(sends);
  }

  public static void theEarliestMatchingReceiveGetsTheMessage(Communicator comm) {
    int[] got = new int[5];
    int from = previous(comm);
    int[][] patterns = {
      {ANY_SOURCE, 3}, {from, 3}, {ANY_SOURCE, ANY_TAG}, {from, ANY_TAG}, {from, 3}
    };
    List<Request> receives = new ArrayList<>();
    for (int i = 0; i < got.length; i++) {
      receives.add(comm.receiveAsync(Span.of(got).slice(i, 1), patterns[i][0], patterns[i][1]));
    }
    comm.barrier();
    for (int i = 0; i < got.length; i++) {
      comm.send(Span.of(new int[] {i + 1}), next(comm), 3);
    }
    Request.awaitAll(receives);
    assertThat(got).containsExactly(1, 2, 3, 4, 5);
  }

  public static void wildcardsMatchOnlyTheirOwnCommunicatorsMessages(Communicator comm) {
    int[] got = {0};
    try (Communicator other = comm.duplicate()) {
      Request wildcard = comm.receiveAsync(Span.of(got), ANY_SOURCE, ANY_TAG);
      assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(comm.size());
      other.sendReceive(
          Span.of(new int[] {1}), next(comm), 0, Span.of(new int[1]), previous(comm), 0);
      assertThat(wildcard.test()).isFalse();
      comm.barrier();
      comm.send(Span.of(new int[] {2}), next(comm), Integer.MAX_VALUE);
      assertThat(wildcard.await().tag()).isEqualTo(Integer.MAX_VALUE);
    }
    assertThat(got).containsExactly(2);
  }

  public static void aProbeDescribesWithoutReceiving(Communicator comm) {
    assertThat(comm.tryProbe(ANY_SOURCE, ANY_TAG)).isEmpty();
    comm.barrier();
    Request small = comm.sendAsync(Span.of(new short[] {4, 5, 6}), next(comm), 1);
    Request large = comm.sendAsync(Span.of(new double[50_000]), next(comm), 2);

    assertThat(comm.probe(ANY_SOURCE, 2))
        .isEqualTo(new Status(previous(comm), 2, ElementType.DOUBLE, 50_000));
    assertThat(comm.tryProbe(previous(comm), ANY_TAG))
        .contains(new Status(previous(comm), 1, ElementType.SHORT, 3));
    Message first = comm.receive(ANY_SOURCE, ANY_TAG);
    assertThat(first.source()).isEqualTo(previous(comm));
    assertThat(first.data().toShortArray()).containsExactly(4, 5, 6);
    assertThat(comm.receive(previous(comm), 2).data().length()).isEqualTo(50_000);
    Request.awaitAll(small, large);
  }

  public static void pollingAProbeFindsALateMessage(Communicator comm) {
    Request send = comm.sendAsync(Span.of(new int[1]), next(comm), 9);
    Optional<Status> found = Optional.empty();
    while (found.isEmpty()) {
      found = comm.tryProbe(ANY_SOURCE, 9);
    }
    assertThat(comm.receive(Span.of(new int[1]), found.get().source(), 9).source())
        .isEqualTo(previous(comm));
    send.await();
  }

  public static void aRankCanSendToItself(Communicator comm) {
    long[] sent = LongStream.range(0, 30_000).toArray();
    long[] got = new long[sent.length];
    Request send = comm.sendAsync(Span.of(sent), comm.rank(), 0);
    comm.receive(Span.of(got), comm.rank(), 0);
    send.await();
    assertThat(got).isEqualTo(sent);
  }

  public static void noRankCompletesAtOnce(Communicator comm) {
    int[] data = {7};
    assertThat(comm.sendReceive(Span.of(data), NO_RANK, 0, Span.of(data), NO_RANK, 0))
        .isEqualTo(Status.NONE);
    assertThat(comm.probe(NO_RANK, 0)).isEqualTo(Status.NONE);
    assertThat(data).containsExactly(7);
  }

  private static long[] values(ElementType type, int length, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return LongStream.range(0, (long) length * Bits.parts(type))
        .map(_ -> Bits.random(type, random))
        .toArray();
  }
}
