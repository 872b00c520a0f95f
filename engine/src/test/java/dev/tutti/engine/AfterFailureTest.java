package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.spi.Failure;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left of a rank and of the program's memory when a call or the transport has failed. */
class AfterFailureTest extends TwoRanks {
  @ParameterizedTest
  @ValueSource(strings = {"send", "poll", "relax", "idle"})
  void aTransportThatThrewIsNeverUsedAgain(String method) {
    RuntimeException cause = new IllegalStateException("the link is down");
    port.onCall =
        called -> {
          if (called.equals(method)) {
            throw cause;
          }
        };
    assertThatThrownBy(
            () -> {
              comm.send(ints(1), 1, 0);
              var _ = comm.tryProbe(1, 0);
              comm.probe(1, 0);
            })
        .isSameAs(cause);
    for (int again = 0; again < 2; again++) {
      assertFails(Kind.TRANSPORT, comm::barrier, "barrier on rank 0", "the link is down");
    }
    comm.close();
    assertThat(port.finishedSession).isZero();
  }

  @Test
  void noRequestIsWaitedForOnceTheTransportHasThrown() {
    Request receive = comm.receiveAsync(ints(1), 1, 0);
    port.onCall =
        _ -> {
          throw new IllegalStateException("the link is down");
        };
    assertThatThrownBy(receive::test).hasMessage("the link is down");
    assertFails(Kind.TRANSPORT, receive::await, "await on rank 0", "the link is down");
    assertFails(Kind.TRANSPORT, receive::test, "test on rank 0");
    assertFails(Kind.TRANSPORT, receive::cancel, "cancel on rank 0");
    assertFails(Kind.TRANSPORT, () -> Request.awaitAll(receive), "awaitAll on rank 0");
  }

  @Test
  void aFailedRoutineTakesBackItsReceivesAndItsSendsToItself() {
    int[] abandoned = {0};
    int[] received = {0};
    Channel channel = comm.openChannel();
    PersistentRequest failing =
        channel.prepare(
            "failing",
            (steps, _) -> {
              steps.receive(Span.of(abandoned), 0, 1, 0, 1);
              steps.send(ints(LONG), 0, LONG, 0, 2);
              steps.until(() -> {
                throw new IllegalStateException("no disk");
              });
              return false;
            });
    failing.start();
    assertFails(Kind.RANK_FAILED, failing::await, "failing on rank 0", "no disk");

    PersistentRequest next =
        channel.prepare(
            "next",
            (steps, _) -> {
              for (int tag = 1; tag <= 2; tag++) {
                steps.send(Span.of(new int[] {tag}), 0, 1, 0, tag);
                steps.receive(Span.of(received), 0, 1, 0, tag);
              }
              return false;
            });
    next.start();
    next.await();
    assertThat(abandoned).containsExactly(0);
    assertThat(received).containsExactly(2);
  }

  @Test
  void aSendToItselfThatFailedIsNeverReceived() {
    assertFails(Kind.PEER_FINISHED, () -> comm.send(ints(LONG), 0, 4), "no matching receive");
    comm.send(ints(1), 0, 4);
    assertThat(comm.receive(ints(LONG), 0, 4).count()).isOne();
  }

  @Test
  void aReceiveThatFailedGetsNoLaterMessage() {
    assertFails(Kind.PEER_FINISHED, () -> comm.receive(ints(1), 0, 4), "no matching send");
    comm.send(ints(1), 0, 4);
    assertThat(comm.receive(ints(1), 0, 4).count()).isOne();
  }

  @Test
  void sendReceiveEndsItsSendBeforeItThrowsForItsReceive() {
    Span data = Span.of(IntStream.range(0, LONG).toArray());
    Request receive = peer.receiveAsync(ints(LONG), 0, 1);
    boolean[] received = {false};
    port.onCall = _ -> received[0] = receive.test();
    arrive(2, 7, 7);
    assertFails(Kind.TRUNCATION, () -> comm.sendReceive(data, 1, 1, ints(1), 1, 2), "int[2]");
    assertThat(received).containsExactly(true);
  }

  @Test
  void sendReceiveThrowsForItsSendToo() {
    arrive(2, 7);
    peer.close();
    assertFails(
        Kind.PEER_FINISHED, () -> comm.sendReceive(ints(LONG), 1, 1, ints(1), 1, 2), "send(int");
  }

  @Test
  void aTransportMayReadAFailedSendAfterItsMemoryIsFreed() {
    Span data = comm.allocateInts(LONG);
    peer.close();
    assertFails(Kind.PEER_FINISHED, () -> comm.send(data, 1, 0), "has finished");
    comm.free(data);
    int[] piece = {7, 7};
    network.offers.getFirst().read(0, MemorySegment.ofArray(piece), 0, 8);
    assertThat(piece).containsExactly(7, 7);
    assertThat(network.offers.getFirst().nativeSegment()).isEmpty();
  }

  @Test
  void aFailedCallThrowsOnlyOnceNothingMovesItsMemory() {
    assertFailureWaitsFor(steps -> steps.send(ints(LONG), 0, LONG, 1, 0));
  }

  @Test
  void aFailedCallThrowsOnlyOnceNoPeerWritesToItsReceive() {
    port.completesFetches = false;
    Routine sending =
        (steps, _) -> {
          steps.send(ints(LONG), 0, LONG, 0, 0);
          return false;
        };
    peer.openChannel().prepare("sending", sending).start();
    network.deliver();
    assertThat(comm.tryProbe(1, 0)).isEmpty();
    assertFailureWaitsFor(steps -> steps.receive(ints(LONG), 0, LONG, 1, 0));
  }

  private void assertFailureWaitsFor(Consumer<Steps> transfer) {
    Request routine =
        start((steps, _) -> {
          transfer.accept(steps);
          steps.until(() -> {
            throw new IllegalStateException("no disk");
          });
          return false;
        });
    port.isMovingInPlace = () -> port.attempts.size() < 3;
    assertFails(Kind.RANK_FAILED, routine::await, "no disk");
    assertThat(port.attempts).hasSize(3);
  }

  @Test
  void aCollectiveFailsWhenARankHasFinishedWithoutIt() {
    peer.close();
    assertFails(Kind.PEER_FINISHED, comm::barrier, "barrier()", "rank 1, which has finished");
  }

  @Test
  void ranksThatDisagreeOnALengthAreToldSoEvenUnchecked() {
    var _ = peer.broadcastAsync(ints(2), 1);
    assertFails(
        Kind.COLLECTIVE_MISMATCH, () -> comm.broadcast(ints(3), 1), "int[2] where int[3] was due");
    var _ = peer.broadcastAsync(Span.of(new int[] {7}), 1);
    assertThat(comm.broadcast(0, 1)).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "-1, 1, 1, from index -1",
    "1, -1, 1, -1 elements",
    "1, 2, 1, int[2]",
    "0, 1, 2, peer 2"
  })
  void aRoutineCannotNameWhatIsNotThere(long index, long count, int rank, String problem) {
    Request routine =
        start((steps, _) -> {
          steps.send(ints(2), index, count, rank, 0);
          return false;
        });
    assertFails(Kind.INVALID_ARGUMENT, routine::await, "routine on rank 0", problem);
  }

  @Test
  void aReportHasTheCauseOnceAndThenItsStack() {
    String report = Failure.thrown(3, new IllegalStateException("no disk")).report();
    assertThat(report.lines().limit(2))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo("rank 3 failed: java.lang.IllegalStateException: no disk"),
            line -> assertThat(line).startsWith("\tat " + getClass().getName()));
    assertThat(Failure.aborted(3, 9, "bad mesh").report())
        .isEqualTo("rank 3 aborted with status 9: bad mesh");
  }
}
