package dev.tutti.simulator;

import static dev.tutti.simulator.SimulationFailure.Kind.ABORTED;
import static dev.tutti.simulator.SimulationFailure.Kind.DEADLOCK;
import static dev.tutti.simulator.SimulationFailure.Kind.INTERRUPTED;
import static dev.tutti.simulator.SimulationFailure.Kind.RANK_FAILED;
import static dev.tutti.simulator.SimulationFailure.Kind.STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FailureTest {
  private static final Duration SHORT_LIMIT = Duration.ofMillis(300);
  private static final ThreadLocal<Communicator> FOR_INITIALISER = new ThreadLocal<>();

  @Test
  void aDeadlockSaysWhoWaitsForWhomAndWhere() {
    int[] line = new int[1];
    SimulationFailure failure =
        Failures.of(
            Simulator.of(3),
            DEADLOCK,
            comm -> {
              line[0] = new Throwable().getStackTrace()[0].getLineNumber() + 1;
              comm.receive((comm.rank() + 1) % 3, 7);
            });
    assertThat(failure.getMessage())
        .contains(
            "rank 0 waits for rank 1 in receive(from rank 1, tag 7)",
            "rank 1 waits for rank 2",
            "rank 2 waits for rank 0",
            "(FailureTest.java:" + line[0] + ")");
  }

  @Test
  void relyingOnBufferingDeadlocksByDefault() {
    SimulationFailure failure =
        Failures.of(
            Simulator.of(2),
            DEADLOCK,
            comm -> {
              comm.send(Span.of(new int[1]), 1 - comm.rank(), 0);
              comm.receive(1 - comm.rank(), 0);
            });
    assertThat(failure)
        .hasMessageContaining("rank 1 waits for rank 0 in send(int[1], to rank 0, tag 0)");
  }

  @Test
  void aRankThatSkipsACollectiveIsNamed() {
    SimulationFailure failure =
        Failures.of(
            Simulator.of(3),
            DEADLOCK,
            comm -> {
              if (comm.rank() != 2) {
                comm.broadcast(1, 0);
              }
            });
    assertThat(failure)
        .hasMessageContaining(
            "rank 0 waits for rank 2, which has finished, in broadcast(int[1], root 0)");
  }

  @Test
  void theFirstExceptionEndsTheRunAndUnwindsTheOthers() {
    IOException cause = new IOException("disk");
    List<Integer> unwound = new ArrayList<>();
    SimulationFailure failure =
        Failures.of(
            Simulator.of(4),
            RANK_FAILED,
            comm -> {
              try (Communicator copy = comm.duplicate()) {
                if (comm.rank() == 2) {
                  throw cause;
                }
                copy.barrier();
              } finally {
                unwound.add(comm.rank());
              }
            });
    assertThat(failure).hasMessage("rank 2 failed: java.io.IOException: disk").hasCause(cause);
    assertThat(failure.rank()).isEqualTo(2);
    assertThat(unwound).containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void anExceptionThatWaitsInACloseIsStillTheFirstCause() {
    IOException cause = new IOException("disk");
    SimulationFailure failure =
        Failures.of(
            Simulator.of(2),
            RANK_FAILED,
            _ -> {
              try (Communicator comm = Tutti.open()) {
                if (comm.rank() == 1) {
                  comm.sendAsync(Span.of(new int[1]), 0, 0);
                  throw cause;
                }
                comm.barrier();
              }
            });
    assertThat(failure).hasMessage("rank 1 failed: java.io.IOException: disk").hasCause(cause);
  }

  @Test
  void anAbortCarriesItsStatusEvenIfCaught() {
    List<Throwable> caught = new ArrayList<>();
    SimulationFailure failure =
        Failures.of(
            Simulator.of(1),
            ABORTED,
            comm -> {
              try {
                comm.abort(7, "bad mesh");
              } catch (Throwable unwinding) {
                caught.add(unwinding);
              }
            });
    assertThat(failure).hasMessage("rank 0 aborted with status 7: bad mesh");
    assertThat(failure.exitStatus()).isEqualTo(7);
    assertThat(caught).hasSize(1);
  }

  @Test
  void anOpThatThrowsFailsItsCall() {
    Op divide = Op.ofInts("divide", (a, b) -> a / b);
    assertThat(Failures.of(Simulator.of(2), RANK_FAILED, comm -> comm.allreduce(0, divide)))
        .hasMessageContaining("allreduce(int[1], divide)")
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void finishingWithACollectivePendingIsAnError() {
    assertThat(Failures.of(Simulator.of(2), RANK_FAILED, Communicator::barrierAsync))
        .hasMessageContainingAll("barrier()", "still pending");
  }

  @Test
  void twoSendsThatNobodyReceivesDoNotHangTheFinish() {
    assertThat(
            Failures.of(
                Simulator.of(2),
                RANK_FAILED,
                comm -> comm.sendAsync(Span.of(new int[1]), 1 - comm.rank(), 0)))
        .hasMessageContainingAll("send(int[1]", "which has finished");
  }

  @Test
  void memoryFreedUnderASendNeverArrivesAsData() {
    SimulationFailure failure =
        Failures.of(
            Simulator.of(2),
            RANK_FAILED,
            comm -> {
              if (comm.isRoot()) {
                try (Arena arena = Arena.ofConfined()) {
                  comm.sendAsync(Span.of(arena.allocate(8).asByteBuffer()), 1, 0);
                }
              } else {
                comm.receive(0, 0);
              }
              comm.barrier();
            });
    assertThat(failure.rank()).isZero();
    assertThat(failure).hasRootCauseInstanceOf(IllegalStateException.class);
  }

  @Test
  @Tag("lengthy")
  void communicatingInsideASharedLockIsReported() {
    Object lock = new Object();
    SimulationFailure failure =
        Failures.of(
            Simulator.of(2).stallLimit(SHORT_LIMIT),
            STALLED,
            comm -> {
              synchronized (lock) {
                comm.barrier();
              }
            });
    assertThat(failure)
        .hasMessageContainingAll("is stuck: it waits for a lock", "FailureTest.java");
  }

  @Test
  @Tag("lengthy")
  void communicatingInsideASharedInitialiserIsReported() {
    SimulationFailure failure =
        Failures.of(
            Simulator.of(2).stallLimit(SHORT_LIMIT),
            STALLED,
            comm -> {
              FOR_INITIALISER.set(comm);
              assertThat(Shared.RANKS).isEqualTo(2);
            });
    assertThat(failure).hasMessageContaining("static initialiser");
  }

  @Test
  @Tag("lengthy")
  void aSlowRankIsNotAStuckOne() {
    List<Integer> sums =
        Simulator.of(2)
            .stallLimit(Duration.ofMillis(20))
            .run(comm -> {
              Thread.sleep(200);
              return comm.allreduce(1, Op.SUM);
            });
    assertThat(sums).containsExactly(2, 2);
  }

  @Test
  void interruptingTheCallerEndsARunThatPollsForEver() {
    Thread caller = Thread.currentThread();
    Failures.of(
        Simulator.of(2),
        INTERRUPTED,
        comm -> {
          comm.barrier();
          if (comm.isRoot()) {
            caller.interrupt();
          }
          while (comm.tryProbe(Communicator.ANY_SOURCE, 0).isEmpty()) {
            Thread.onSpinWait();
          }
        });
    assertThat(Thread.interrupted()).isTrue();
  }

  private static final class Shared {
    static final int RANKS = FOR_INITIALISER.get().allreduce(1, Op.SUM);
  }
}
