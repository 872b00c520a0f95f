package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.PointToPoint.NO_RANK;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Message;
import dev.tutti.Op;
import dev.tutti.Received;
import dev.tutti.Request;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException.Kind;
import java.util.ArrayList;
import java.util.List;

/** Sends that wait for their receive, and receives that allocate. */
public final class SynchronousScenarios {
  private SynchronousScenarios() {}

  public static void aSynchronousSendIsPendingUntilItIsMatched(Communicator comm) {
    int next = (comm.rank() + 1) % comm.size();
    for (int length : new int[] {0, 1, 50_000}) {
      Request sent = comm.sendSynchronousAsync(Span.of(new int[length]), next, 0);
      Status seen = comm.probe(ANY_SOURCE, 0);
      comm.barrier();
      assertThat(sent.test()).isFalse();
      comm.barrier();
      assertThat(comm.receive(seen.source(), 0).data().length()).isEqualTo(length);
      sent.await();
      comm.barrier();
    }
    ResultRequest<Message> posted = comm.receiveAsync(ANY_SOURCE, 1);
    comm.sendSynchronous(Span.of(new short[] {7}), next, 1);
    comm.sendSynchronous(Span.of(new short[1]), NO_RANK, 1);
    assertThat(posted.result().data().toShortArray()).containsExactly(7);
  }

  /** No rank knows who sends to it. Once all sends are matched, a barrier ends the round. */
  public static void theSparseExchangeLosesNothing(Communicator comm) {
    for (int round = 0; round < 4; round++) {
      Request sent =
          comm.sendSynchronousAsync(Span.of(new int[1]), comm.rank() * round % comm.size(), round);
      Request barrier = null;
      int received = 0;
      while (barrier == null || !barrier.test()) {
        if (comm.tryProbe(ANY_SOURCE, round).isPresent()) {
          received += (int) comm.receive(ANY_SOURCE, round).data().length();
        }
        if (barrier == null && sent.test()) {
          barrier = comm.barrierAsync();
        }
      }
      assertThat(comm.allreduce(received, Op.SUM)).isEqualTo(comm.size());
    }
  }

  public static void valuesComeWithTheirSourceAndTag(Communicator comm) {
    ResultRequest<Received<String>> own = comm.receiveValueAsync(Codec.STRING, comm.rank(), 99);
    List<Request> requests = new ArrayList<>(List.of(own));
    requests.add(comm.sendValueAsync("own", Codec.STRING, comm.rank(), 99));
    requests.add(comm.sendValueAsync("from " + comm.rank(), Codec.STRING, 0, comm.rank() + 3));
    for (int i = 0; comm.isRoot() && i < comm.size(); i++) {
      Received<String> got = comm.receiveValueWithSource(Codec.STRING, ANY_SOURCE, ANY_TAG);
      assertThat(got)
          .isEqualTo(new Received<>(got.source(), got.source() + 3, "from " + got.source()));
    }
    Request.awaitAll(requests);
    assertThat(own.result()).isEqualTo(new Received<>(comm.rank(), 99, "own"));
  }

  public static void aReceiveWithoutAMessageHasNoResult(Communicator comm) {
    ResultRequest<Message> never = comm.receiveAsync(ANY_SOURCE, 5);
    assertThat(never.cancel()).isTrue();
    assertFails(Kind.INVALID_STATE, never::result, "was cancelled");
    assertThat(comm.receiveAsync(NO_RANK, 5).result().data().length()).isZero();
    assertFails(
        Kind.INVALID_ARGUMENT, () -> comm.receiveValueAsync(Codec.STRING, NO_RANK, 0), "NO_RANK");
  }
}
