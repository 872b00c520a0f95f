package dev.tutti.simulator;

import static dev.tutti.PointToPoint.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Span;
import dev.tutti.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** How a run ends when its ranks have threads of their own. */
class ThreadsTest {
  private static final Simulator TWO = Simulator.of(2).stallLimit(Duration.ofMillis(300));

  @Test
  void aThreadThatComesLateIsWaitedFor() {
    assertThat(
            Simulator.run(
                2,
                comm -> {
                  Thread sender =
                      Thread.startVirtualThread(() -> {
                        LockSupport.parkNanos(50_000_000);
                        comm.send(Span.of(new int[] {comm.rank()}), 1 - comm.rank(), 0);
                      });
                  int received = comm.receive(1 - comm.rank(), 0).data().getInt(0);
                  sender.join(); // Or the rank could finish before it has sent.
                  return received;
                }))
        .containsExactly(1, 0);
  }

  @Test
  void aDeadlockOfAllThreadsIsReportedWithEachCall() {
    assertThatThrownBy(() ->
            TWO.run(comm -> {
              CompletableFuture<Status> other = comm.receiveAsync(1 - comm.rank(), 7).toFuture();
              comm.receive(1 - comm.rank(), 8);
              other.join();
            }))
        .hasMessageContainingAll(
            "deadlock", "receive(from rank 1, tag 7)", "receive(from rank 1, tag 8)");
  }

  @Test
  void anExceptionEndsTheRunAndItsBlockedThreads() {
    List<CompletableFuture<Status>> blocked = new CopyOnWriteArrayList<>();
    assertThatThrownBy(() ->
            Simulator.run(
                2,
                comm -> {
                  blocked.add(comm.receiveAsync(1 - comm.rank(), 7).toFuture());
                  comm.barrier();
                  Thread.sleep(20);
                  comm.receive(comm.isRoot() ? NO_RANK : 0, 0);
                  if (comm.isRoot()) {
                    throw new IllegalStateException("planted");
                  }
                }))
        .hasMessageContaining("planted");
    assertThat(blocked).hasSize(2).allSatisfy(each -> assertThatThrownBy(each::join).isNotNull());
  }
}
