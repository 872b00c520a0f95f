package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A program that no launcher started. */
class SoloTest {
  @Test
  void isOneRankAndCanOpenAgain() {
    for (int i = 0; i < 2; i++) {
      try (Communicator comm = Tutti.open()) {
        assertThat(comm).hasToString("rank 0 of 1 on solo");
      }
    }
  }

  @Test
  void aCheckedExceptionReachesTheCallerWithItsRank() {
    IOException cause = new IOException("no input");
    assertThatThrownBy(() ->
            Tutti.run(_ -> {
              throw cause;
            }))
        .isInstanceOf(TuttiException.class)
        .hasMessage("rank 0 failed: java.io.IOException: no input")
        .hasCause(cause);
  }

  @Test
  void aMessageToItselfOfAnotherTypeFailsOnlyTheReceive() {
    try (Communicator comm = Tutti.open()) {
      Request receive = comm.receiveAsync(Span.of(new double[2]), 0, 0);
      comm.send(Span.of(new int[2]), 0, 0);
      assertThatThrownBy(receive::await)
          .hasMessageContaining("is int[2], but the span is double[2]");
      assertThat(comm.allreduce(3, Op.SUM)).isEqualTo(3);
    }
  }

  @Test
  void aRegionNeedsAName() {
    try (Communicator comm = Tutti.open();
        var _ = comm.region("named")) {
      assertThatThrownBy(() -> comm.region(null)).hasMessage("region on rank 0: the name is null");
    }
  }

  @Test
  void aVirtualThreadThatPollsLetsOthersUseTheLastCarrier() throws InterruptedException {
    AtomicBoolean isOver = new AtomicBoolean();
    try (Communicator comm = Tutti.open()) {
      int carriers =
          Integer.getInteger(
              "jdk.virtualThreadScheduler.parallelism", Runtime.getRuntime().availableProcessors());
      CountDownLatch spinning = new CountDownLatch(carriers - 1);
      for (int i = 1; i < carriers; i++) {
        Thread.startVirtualThread(() -> {
          spinning.countDown();
          while (!isOver.get()) {
            Thread.onSpinWait();
          }
        });
      }
      spinning.await();
      Request receive = comm.receiveAsync(Span.of(new int[1]), 0, 0);
      Thread poller =
          Thread.startVirtualThread(() -> {
            Thread.startVirtualThread(() -> comm.send(Span.of(new int[1]), 0, 0));
            while (!receive.test() && !isOver.get()) {
              Thread.onSpinWait();
            }
          });
      assertThat(poller.join(Duration.ofSeconds(20))).isTrue();
    } finally {
      isOver.set(true);
    }
  }

  @Test
  void anAwaitedCollectiveStaysOverWhileLaterOnesRun() {
    try (Communicator comm = Tutti.open()) {
      int[] first = new int[1];
      int[] second = new int[1];
      Request earlier = comm.allreduceAsync(Span.of(new int[] {1}), Span.of(first), Op.SUM);
      earlier.await();
      Request later = comm.scanAsync(Span.of(new int[] {2}), Span.of(second), Op.SUM);
      earlier.await();
      Request last = comm.barrierAsync();
      assertThat(earlier.toString()).contains("allreduce");
      assertThat(later.toString()).contains("scan");
      assertThat(Request.awaitAny(earlier, last, later)).isEqualTo(2);
      assertThat(Request.awaitAny(earlier, last, later)).isOne();
      assertThat(new int[] {first[0], second[0]}).containsExactly(1, 2);
    }
  }

  @Test
  void closingEndsWhatCameFromTheWorld() {
    Communicator world = Tutti.open();
    Communicator derived = world.duplicate();
    Span memory = derived.allocateInts(1);
    world.close();
    assertThatThrownBy(derived::barrier).hasMessageContaining("closed");
    assertThat(memory.memory().isAccessible()).isFalse();
  }

  @Test
  void memoryIsNotFreedUnderAPendingRequest() {
    try (Communicator comm = Tutti.open()) {
      Span data = comm.allocateInts(4);
      Request receive = comm.receiveAsync(Span.of(data.slice(2, 1).segment(), data.type()), 0, 6);
      comm.free(comm.allocateInts(4));
      assertThatThrownBy(() -> comm.free(data))
          .hasMessageContaining("the pending receive(int[1], from rank 0, tag 6) still uses");

      comm.send(Span.of(new int[] {7}), 0, 6);
      receive.await();
      assertThat(data.toIntArray()).containsExactly(0, 0, 7, 0);
      comm.free(data);
      assertThat(data.memory().isAccessible()).isFalse();
    }
  }

  @Test
  void memoryIsNotFreedUnderAPendingRoutine() {
    Communicator comm = Tutti.open();
    Span data = comm.allocateInts(4);
    comm.openChannel()
        .prepare(
            "exchange",
            (steps, _) -> {
              steps.receive(data, 0, 4, 0, 0);
              return false;
            })
        .start();
    assertThatThrownBy(() -> comm.free(data)).hasMessageContaining("the pending exchange");
    assertThatThrownBy(comm::close).hasMessageContaining("still pending");
  }

  @Test
  void closingReportsASendThatNobodyCanReceive() throws InterruptedException {
    Communicator world = Tutti.open();
    Thread.startVirtualThread(() -> {}).join(); // It could have received, but not after the close.
    world.sendAsync(Span.of(new long[100_000]), 0, 6);
    assertThatThrownBy(world::close)
        .hasMessageContainingAll("send(long[100000], to rank 0, tag 6)", "no matching receive");
  }
}
