package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Waits and tests as the engine answers them by itself, with no simulator to decide. */
class RequestsTest extends TwoRanks {
  private final List<Request> receives =
      IntStream.range(0, 3).mapToObj(tag -> comm.receiveAsync(ints(1), 1, tag)).toList();

  @Test
  void anyGivesTheRequestThatCompletedFirstAndEachOnlyOnce() {
    assertThat(Request.testAny(receives)).isEqualTo(-1);
    arrive(2, 0);
    arrive(1, 0);
    arrive(0, 0);
    assertThat(Request.testAny(receives)).isEqualTo(2);
    assertThat(Request.awaitAny(receives)).isEqualTo(1);
    assertThat(Request.testAny(receives)).isEqualTo(0);
    assertThat(Request.testAny(receives)).isEqualTo(-1);
  }

  @Test
  void awaitAnyWaitsForAMessageThatIsOnItsWay() {
    for (int tag : new int[] {2, 0, 1}) {
      peer.send(ints(1), 0, tag);
      assertThat(Request.awaitAny(receives)).isEqualTo(tag);
    }
    assertThat(Request.awaitAny(receives)).isEqualTo(-1);
  }

  @Test
  void testAllNeedsAllAndThenHasReportedThem() {
    for (int tag = 0; tag < 3; tag++) {
      assertThat(Request.testAll(receives)).isFalse();
      arrive(tag, 0);
    }
    assertThat(Request.testAll(receives)).isTrue();
    assertThat(Request.testAny(receives)).isEqualTo(-1);
  }

  @Test
  void testAllThrowsAFailureAtOnceAndReportsNothingElse() {
    arrive(2, 7, 7);
    assertFails(Kind.TRUNCATION, () -> Request.testAll(receives), "tag 2");
    arrive(0, 7);
    assertThat(Request.testAny(receives)).isZero();
  }

  @Test
  void cancelComesTooLateForAMessageThatHasArrived() {
    arrive(1, 7);
    assertThat(receives.get(1).cancel()).isFalse();
    assertThat(receives.get(1).await().count()).isOne();
    assertThat(receives.get(0).cancel()).isTrue();
    assertThat(Request.testAny(receives)).isEqualTo(-1);
  }

  @Test
  void awaitAnyFailsOnlyWhenNoRequestCanComplete() {
    peer.close();
    boolean[] open = {false};
    Request gate =
        start((steps, _) -> {
          steps.until(() -> open[0]);
          return false;
        });
    port.onCall = _ -> open[0] = port.patience < 10;
    assertThat(Request.awaitAny(receives.get(0), gate)).isOne();
    assertFails(
        Kind.PEER_FINISHED,
        () -> Request.awaitAny(receives),
        "tag 0",
        "rank 1, which has finished");
  }

  @Test
  void pollingASendToAFinishedRankEndsInAnError() {
    Request one = comm.sendAsync(ints(LONG), 1, 8);
    Request other = comm.sendAsync(ints(LONG), 1, 9);
    peer.close();
    assertFails(Kind.PEER_FINISHED, () -> poll(one::test), "tag 8");
    assertFails(Kind.PEER_FINISHED, () -> poll(() -> Request.testAll(other)), "tag 9");
  }

  @Test
  void pollingAReceiveOrProbeOfAFinishedRankIsNoError() {
    peer.close();
    assertThat(poll(receives.getFirst()::test)).isFalse();
    assertThat(poll(() -> comm.tryProbe(1, 9).isPresent())).isFalse();
    assertThat(receives.getFirst().cancel()).isTrue();
    assertFails(Kind.PEER_FINISHED, () -> comm.probe(1, 9), "probe(from rank 1, tag 9)");
  }

  @Test
  void aProbeThatGaveUpOrFailedDoesNotAnswerTheNext() {
    assertThat(comm.tryProbe(1, 8)).isEmpty();
    assertFails(Kind.PEER_FINISHED, () -> comm.probe(0, 8), "deadlock", "no matching send");
    arrive(8, 1, 2);
    assertThat(comm.tryProbe(1, 9)).isEmpty();
    assertThat(comm.probe(1, 8).count()).isEqualTo(2);
  }

  @Test
  void everyCallThatNeedNotWaitStillAdvancesTheOthers() {
    Request done = comm.sendAsync(ints(1), Communicator.NO_RANK, 0);
    done.await();
    List<Runnable> calls =
        List.of(
            done::await,
            done::test,
            () -> Request.awaitAll(done),
            () -> Request.testAll(done),
            () -> Request.testAny(done));
    for (Runnable call : calls) {
      int[] data = {0};
      var _ = comm.receiveAsync(Span.of(data), 1, 9);
      arrive(9, 7);
      call.run();
      assertThat(data).containsExactly(7);
    }
  }

  @Test
  void aPersistentRequestStartsAgainAfterAFailure() {
    PersistentRequest receive = comm.prepareReceive(ints(1), 1, 9);
    arrive(9, 1, 2);
    arrive(9, 3);
    receive.start();
    assertFails(Kind.TRUNCATION, receive::await, "int[2]");
    receive.start();
    assertThat(receive.await().count()).isOne();
  }

  @Test
  void theTransportLearnsHowLongAWaitHasBeenIdle() {
    port.onCall =
        method -> {
          if (method.equals("idle") && port.attempts.size() % 3 == 2) {
            peer.send(ints(1), 0, port.attempts.size() / 3);
          }
        };
    receives.getFirst().await();
    assertThat(Request.awaitAny(receives)).isOne();
    assertThat(port.attempts).containsExactly(0L, 1L, 2L, 0L, 1L, 2L);
  }

  @Test
  void aWildcardWaitsWhileAnyOtherRankIsRunning() {
    peer.send(ints(1), 0, 9);
    Request wildcard = comm.receiveAsync(ints(1), Communicator.ANY_SOURCE, 9);
    assertThat(wildcard.await().source()).isOne();
    peer.close();
    assertFails(
        Kind.PEER_FINISHED,
        () -> comm.probe(Communicator.ANY_SOURCE, 9),
        "no other rank is still running");
  }

  @Test
  void aStatusIsOfItsOwnMessageAmongManyAlike() {
    Network many = new Network(40, Map.of());
    for (int i = 1; i < 40; i++) {
      many.ranks.get(i).send(ints(1), 0, 0);
      many.ranks.get(1).send(ints(1), 0, i);
    }
    many.deliver();
    assertThat(many.ranks.getFirst().tryProbe(1, 0)).isPresent();
    for (int i = 1; i < 40; i++) {
      assertThat(many.ranks.getFirst().receive(ints(1), i, 0).source()).isEqualTo(i);
    }
    for (int i = 1; i < 40; i++) {
      assertThat(many.ranks.getFirst().receive(ints(1), 1, i).tag()).isEqualTo(i);
    }
  }

  @Test
  void aRequestShowsItsCall() {
    assertThat(comm.sendAsync(ints(2), Communicator.NO_RANK, 3))
        .hasToString("send(int[2], to no rank, tag 3)");
  }

  private static boolean poll(BooleanSupplier test) {
    return IntStream.range(0, 10_000).anyMatch(_ -> test.getAsBoolean());
  }
}
