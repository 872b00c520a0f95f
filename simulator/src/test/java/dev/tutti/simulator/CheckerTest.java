package dev.tutti.simulator;

import static dev.tutti.Communicator.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.trace.Trace;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CheckerTest {
  /** Fails only if, in the last of five rounds, ranks 3 and then 2 come first. */
  private static void rareOrder(Communicator comm) {
    for (int round = 0; round < 5; round++) {
      if (comm.isRoot()) {
        String order = "";
        for (int i = 1; i < comm.size(); i++) {
          order += comm.receive(Span.of(new int[1]), ANY_SOURCE, round).source();
        }
        assertThat(round + ":" + order).isNotEqualTo("4:3214");
      } else {
        comm.send(Span.of(new int[1]), 0, round);
      }
      comm.barrier();
    }
  }

  private static double sumInOrderOfArrival(Communicator comm) {
    double[] value = {comm.rank() == 1 ? 1e16 : comm.rank() == 2 ? 1 : -1e16};
    double sum = 0;
    if (!comm.isRoot()) {
      comm.send(Span.of(value), 0, 0);
    }
    for (int i = 1; comm.isRoot() && i < comm.size(); i++) {
      comm.receive(Span.of(value), ANY_SOURCE, 0);
      sum += value[0];
    }
    return sum;
  }

  @Test
  @Tag("lengthy")
  void aRareFailureShrinksToTheFewestDeparturesWhateverFoundIt() {
    for (int seed = 0; seed < 4; seed++) {
      Finding finding =
          Checker.of(Simulator.of(5).seed(seed))
              .check(CheckerTest::rareOrder)
              .finding()
              .orElseThrow();
      assertThat(finding.kind()).isEqualTo(Kind.EXCEPTION);
      assertThat(finding.departures()).isEqualTo(2);
      assertThat(finding.story())
          .hasSizeLessThan(20)
          .filteredOn(line -> line.startsWith("*"))
          .containsExactly(
              "* rank 0's receive(int[1], from any rank, tag 4) matches the message from rank 3",
              "* rank 0's receive(int[1], from any rank, tag 4) matches the message from rank 2");
      assertThat(finding.sites().getFirst().sourceLine())
          .startsWith(CheckerTest.class.getName() + ".rareOrder(CheckerTest.java:");
      assertThat(finding.cause()).containsInstanceOf(AssertionError.class);
    }
  }

  @Test
  void theTokenReplaysTheSameRun() {
    Verdict found = Checker.of(5).check(CheckerTest::rareOrder);
    String token = found.finding().orElseThrow().token();

    Verdict replayed = Checker.of(5).replay(token, CheckerTest::rareOrder);

    assertThat(replayed.trace()).isEqualTo(found.trace());
    assertThatThrownBy(replayed::assertClean)
        .hasMessageContainingAll("Found: exception", "Hint: ", "Replay token: " + token);
    assertThat(Checker.of(5).replay(token, Communicator::barrier).toString())
        .contains("does not fit this program");
    assertThatThrownBy(() -> Checker.of(4).replay(token, CheckerTest::rareOrder))
        .hasMessageContaining("for 5 ranks, not 4");
    assertThatThrownBy(() -> Checker.of(5).replay(token + "-x", CheckerTest::rareOrder))
        .hasMessageContaining("'x' is damaged");
  }

  @Test
  void aSampleRepeatsThePlainScheduleOnlyToCompareIt() {
    AtomicInteger runs = new AtomicInteger();
    Verdict verdict =
        Checker.of(1)
            .schedules(1)
            .check(_ -> {
              runs.incrementAndGet();
            });
    assertThat(verdict.schedules()).isOne();
    assertThat(runs).hasValue(3);
  }

  @Test
  void resultsAreComparedOnlyOnRequest() {
    Verdict unasked = Checker.of(4).schedules(50).check(CheckerTest::sumInOrderOfArrival);
    assertThat(unasked.toString()).contains("No bug found", "proved for this input");
    assertThat(unasked.isExhaustive()).isTrue();

    Finding finding =
        Checker.of(4)
            .compareResults()
            .check(CheckerTest::sumInOrderOfArrival)
            .finding()
            .orElseThrow();
    assertThat(finding.kind()).isEqualTo(Kind.RESULTS_DIFFER);
    assertThat(finding.description()).containsSubsequence("rank 0", "1.0", "plain schedule", "0.0");
    assertThat(
            Checker.of(4)
                .compareResults()
                .replay(finding.token(), CheckerTest::sumInOrderOfArrival)
                .finding()
                .map(Finding::kind))
        .contains(Kind.RESULTS_DIFFER);
    Checker.of(4)
        .compareResults()
        .schedules(50)
        .check(comm -> comm.allgather(Span.of(new double[] {comm.rank()})).toDoubleArray())
        .assertClean();
  }

  @Test
  void stateThatOutlivesARunIsNamedAtTheFirstCallThatDiffers() {
    AtomicInteger runs = new AtomicInteger();
    Verdict verdict =
        Checker.of(2)
            .check(comm -> {
              int run = comm.broadcast(comm.isRoot() ? runs.incrementAndGet() : 0, 0);
              comm.allreduce(1, run < 6 ? Op.SUM : Op.MAX);
            });
    assertThat(verdict.finding().orElseThrow().kind()).isEqualTo(Kind.NONDETERMINISTIC);
    assertThat(verdict.toString())
        .containsSubsequence(
            "after 2 equal calls",
            "allreduce(int[1], SUM)",
            "CheckerTest.java",
            "allreduce(int[1], MAX)");
  }

  @Test
  void aFailureThatDoesNotRepeatIsNamedAsNondeterminism() {
    AtomicInteger runs = new AtomicInteger();
    Verdict verdict =
        Checker.of(1)
            .schedules(100)
            .check(_ -> {
              assertThat(runs.incrementAndGet()).isNotEqualTo(50);
            });
    assertThat(verdict.finding().orElseThrow().kind()).isEqualTo(Kind.NONDETERMINISTIC);
  }

  @Test
  void dataFromTheWallClockIsMentionedButNoFinding() {
    Verdict verdict =
        Checker.of(2).schedules(5).check(comm -> comm.allreduce(System.nanoTime(), Op.MAX));
    verdict.assertClean();
    assertThat(verdict.summary())
        .contains("nondeterministic in its data", "allreduce(long[1], MAX)");
  }

  @Test
  @Tag("lengthy")
  void pollingWithADeadlineOrForLongIsCorrect() {
    Checker.of(2)
        .schedules(30)
        .check(comm -> {
          Request never = comm.receiveAsync(Span.of(new int[1]), ANY_SOURCE, 0);
          double deadline = comm.time() + 0.01;
          while (comm.time() < deadline) {
            assertThat(never.test()).isFalse();
          }
          assertThat(never.cancel()).isTrue();
        })
        .assertClean();
  }

  @Test
  void aPollThatGivesUpTooSoonIsFound() {
    Finding finding =
        Checker.of(2)
            .check(comm -> {
              Request barrier = comm.barrierAsync();
              assertThat(comm.isRoot() || IntStream.range(0, 10).anyMatch(_ -> barrier.test()))
                  .isTrue();
              barrier.await();
            })
            .finding()
            .orElseThrow();
    assertThat(finding.departures()).isEqualTo(10);
  }

  @Test
  void aDeadlockNamesItsCycle() {
    Finding finding =
        Checker.of(4)
            .check(comm -> {
              comm.receive(comm.rank() % 3 + 1, 0);
            })
            .finding()
            .orElseThrow();
    assertThat(finding.description()).contains("the wait cycle is 1 -> 2 -> 3 -> 1");
    assertThat(finding.ranks()).containsExactly(1, 2, 3, 0);
  }

  @Test
  void aTraceBlamesAllThatAreStuckAndNoInnocentCall() {
    Verdict stuck =
        Checker.of(20)
            .check(comm -> {
              comm.receive((comm.rank() + 1) % 20, 0);
            });
    assertThat(stuck.trace().calls()).hasSize(20).allMatch(Trace.Call::isFailed);

    Verdict refused =
        Checker.of(1)
            .check(comm -> {
              IntStream.of(0, 1).forEach(root -> comm.broadcast(1, root));
            });
    assertThat(refused.finding().orElseThrow().kind()).isEqualTo(Kind.INVALID_ARGUMENT);
    assertThat(refused.trace().calls()).hasSize(1).noneMatch(Trace.Call::isFailed);
  }

  @Test
  void anExceptionIsNotHiddenByWhatItLeavesBehind() {
    Verdict verdict =
        Checker.of(1)
            .check(_ -> {
              try (Communicator comm = Tutti.open()) {
                comm.duplicate().receiveAsync(Span.of(new int[1]), 0, 0);
                throw new IllegalStateException("the real problem");
              }
            });
    assertThat(verdict.finding().orElseThrow().description()).contains("the real problem");
  }
}
