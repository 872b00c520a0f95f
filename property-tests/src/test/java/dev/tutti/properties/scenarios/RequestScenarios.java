package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.properties.scenarios.Ring.next;
import static dev.tutti.properties.scenarios.Ring.previous;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException.Kind;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Waiting, testing, cancelling and restarting, and progress in the background. */
public final class RequestScenarios {
  private RequestScenarios() {}

  public static void awaitAnyGivesEachIndexOnce(Communicator comm) {
    int[] got = new int[comm.size()];
    List<Request> requests = new ArrayList<>();
    for (int peer = 0; peer < comm.size(); peer++) {
      requests.add(comm.receiveAsync(Span.of(got).slice(peer, 1), peer, 0));
      requests.add(comm.sendAsync(Span.of(new int[] {comm.rank()}), peer, 0));
    }
    List<Integer> indices = new ArrayList<>();
    for (int index = Request.awaitAny(requests); index >= 0; index = Request.awaitAny(requests)) {
      indices.add(index);
    }
    assertThat(indices)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, requests.size()).boxed().toList());
    assertThat(got).isEqualTo(IntStream.range(0, comm.size()).toArray());
  }

  public static void testingAloneCompletesRequests(Communicator comm) {
    double[] sum = new double[40_000];
    Arrays.fill(sum, 1);
    int[] got = new int[30_000];
    Request never = comm.receiveAsync(Span.of(new int[1]), ANY_SOURCE, 1);
    Request receive = comm.receiveAsync(Span.of(got), previous(comm), 0);
    Request send = comm.sendAsync(Span.of(IntStream.range(0, got.length).toArray()), next(comm), 0);
    Request reduction = comm.allreduceAsync(Span.of(sum), Op.SUM);
    int first = -1;
    while (first < 0) {
      first = Request.testAny(never, receive);
    }
    while (!Request.testAll(send, reduction)) {
      assertThat(never.test()).isFalse();
    }
    assertThat(first).isEqualTo(1);
    assertThat(got[got.length - 1]).isEqualTo(got.length - 1);
    assertThat(sum[sum.length - 1]).isEqualTo(comm.size());
    assertThat(never.cancel()).isTrue();
  }

  /** Rank 0 can reach its await only if its blocking receives have advanced the allreduce. */
  public static void aBlockingCallAdvancesOtherOperations(Communicator comm) {
    long[] sum = new long[50_000];
    Arrays.fill(sum, comm.rank());
    Request reduction = comm.allreduceAsync(Span.of(sum), Op.MAX);
    if (comm.isRoot()) {
      for (int peer = 1; peer < comm.size(); peer++) {
        comm.receive(Span.of(new byte[0]), peer, 0);
      }
      reduction.await();
    } else {
      reduction.await();
      comm.send(Span.of(new byte[0]), 0, 0);
    }
    assertThat(Arrays.stream(sum).distinct()).containsExactly(comm.size() - 1L);
  }

  public static void aCancelledReceiveLeavesTheMessageToTheNext(Communicator comm) {
    int[] cancelled = {-1};
    int[] got = {-1};
    Request first = comm.receiveAsync(Span.of(cancelled), previous(comm), 0);
    Request second = comm.receiveAsync(Span.of(got), previous(comm), 0);
    assertThat(first.cancel()).isTrue();
    assertThat(first.await()).isEqualTo(Status.NONE);
    comm.barrier();
    comm.send(Span.of(new int[] {5}), next(comm), 0);
    second.await();
    assertThat(second.cancel()).isFalse();
    assertThat(cancelled).containsExactly(-1);
    assertThat(got).containsExactly(5);
  }

  public static void persistentRequestsStartManyTimes(Communicator comm) {
    for (int length : new int[] {1, 20_000}) {
      int[] out = new int[length];
      int[] in = new int[length];
      try (PersistentRequest send = comm.prepareSend(Span.of(out), next(comm), 4);
          PersistentRequest receive = comm.prepareReceive(Span.of(in), ANY_SOURCE, 4)) {
        assertThat(receive.test()).isTrue();
        for (int round = 1; round <= 5; round++) {
          out[length - 1] = round;
          receive.start();
          send.start();
          assertFails(
              Kind.INVALID_STATE, send::start, "start on rank " + comm.rank(), "started already");
          Request.awaitAll(send, receive);
          assertThat(in[length - 1]).isEqualTo(round);
          assertThat(receive.await().source()).isEqualTo(previous(comm));
        }
      }
    }
  }

  /** The rank finishes with its send pending, and the send's memory reachable only through it. */
  public static void aDroppedSendStillArrives(Communicator comm) {
    if (comm.isRoot()) {
      for (int peer = 1; peer < comm.size(); peer++) {
        Span data = Span.of(Arena.ofAuto().allocate(400_000), ElementType.INT);
        data.setInt(data.length() - 1, peer);
        comm.sendAsync(data, peer, 0);
      }
    } else {
      Span got = comm.receive(0, 0).data();
      assertThat(got.getInt(got.length() - 1)).isEqualTo(comm.rank());
    }
  }
}
