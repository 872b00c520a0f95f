package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.exact.Exact;
import dev.tutti.grid.Grid;
import dev.tutti.index.Exchange;
import dev.tutti.index.IndexMap;
import dev.tutti.partition.Partition;
import dev.tutti.partition.Stripes;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.trace.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A verdict says how far the search went, and a report is in the program's words. */
class VerdictTest {
  private static void race(Communicator comm) {
    for (int i = 1; i < comm.size(); i++) {
      if (comm.isRoot()) {
        comm.receive(Communicator.ANY_SOURCE, 0);
      } else if (i == 1) {
        comm.send(Span.of(new int[1]), 0, 0);
      }
    }
  }

  private static Finding findingOf(int ranks, RankBody body) {
    return Checker.of(ranks).check(body).finding().orElseThrow();
  }

  @Test
  void everyVerdictSaysWhatEndedTheSearch() {
    Verdict proved = Checker.of(3).check(VerdictTest::race);
    assertThat(proved.isExhaustive()).isTrue();
    assertThat(proved.summary()).endsWith("proved for this input and rank count.");

    Verdict counted = Checker.of(8).schedules(20).check(VerdictTest::race);
    assertThat(counted.isExhaustive()).isFalse();
    assertThat(counted.summary()).contains("not a proof", "limit of 20 runs", "raise --schedules");

    Checker timed = Checker.of(12).schedules(Long.MAX_VALUE).timeLimit(Duration.ofMillis(100));
    assertThat(timed.check(VerdictTest::race).summary())
        .contains("not a proof", "limit of 0.1 s", "raise --seconds");
  }

  @Test
  @Tag("extended")
  void longRunsEndTheSearchAtTheSamePlaceEveryTime() {
    Span large = Span.of(new byte[40 << 20]);
    RankBody heavy =
        comm -> {
          race(comm);
          comm.send(large, comm.rank() == 1 ? 2 : Communicator.NO_RANK, 0);
          if (comm.rank() == 2) {
            comm.receive(Span.zeros(large.type(), large.length()), 1, 0);
          }
        };
    String summary = Checker.of(8).check(heavy).summary();
    assertThat(summary)
        .contains("limit of work", "raise --schedules")
        .isEqualTo(Checker.of(8).check(heavy).summary());
  }

  @Test
  void threadsThatCommunicateAreNeverProved() {
    Verdict verdict =
        Checker.of(1)
            .schedules(3)
            .check(comm -> {
              comm.barrier();
              Thread.startVirtualThread(comm::barrier).join();
            });
    assertThat(verdict.isExhaustive()).isFalse();
    assertThat(verdict.summary()).contains("not a proof", "threads");
  }

  @ParameterizedTest
  @CsvSource({"true, is in a call at", "false, computes at"})
  void aRunThatNeverEndsIsStoppedWhereItIs(boolean communicates, String doing) {
    AtomicBoolean isTestOver = new AtomicBoolean();
    try {
      Verdict verdict =
          Checker.of(2)
              .timeLimit(Duration.ofMillis(1))
              .check(comm -> {
                while (!isTestOver.get() && (communicates || comm.rank() == 1)) {
                  if (communicates) {
                    comm.barrier();
                  }
                }
                comm.barrier();
              });
      assertThat(verdict.finding().orElseThrow().kind()).isEqualTo(Kind.NEVER_ENDS);
      assertThat(verdict.toString())
          .containsPattern("rank . " + doing + " .*VerdictTest.java")
          .contains("rank 0", "rank 1");
    } finally {
      isTestOver.set(true);
    }
  }

  @Test
  @Tag("extended")
  void oneScheduleThatNeverEndsIsFoundByItsCallsAlone() {
    Finding finding =
        findingOf(
            3,
            comm -> {
              if (!comm.isRoot()) {
                comm.send(Span.of(new int[1]), 0, 0);
                return;
              }
              while (comm.probe(Communicator.ANY_SOURCE, 0).source() == 2) {
                comm.send(Span.of(new int[1]), Communicator.NO_RANK, 0);
              }
              comm.receive(1, 0);
              comm.receive(2, 0);
            });
    assertThat(finding.kind()).isEqualTo(Kind.NEVER_ENDS);
    assertThat(finding.description()).containsPattern("after 1,00.,... calls");
  }

  @Test
  void runningOutOfMemoryIsNoFinding() {
    assertThatThrownBy(() ->
            Checker.of(2)
                .check(comm -> {
                  comm.barrier();
                  throw new OutOfMemoryError("planted");
                }))
        .isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void theHintAboutRacesNeedsAScheduleThatPasses() {
    Finding always = findingOf(2, _ -> Files.readString(Path.of("missing.txt")));
    assertThat(always.toString())
        .contains("failed on every schedule")
        .doesNotContain(Kind.EXCEPTION.hint());
    assertThat(always.sites().getFirst().sourceLine()).contains("VerdictTest.java");

    Finding onPlainOnly =
        findingOf(
            3,
            comm -> {
              if (comm.isRoot()) {
                assertThat(comm.receive(Communicator.ANY_SOURCE, 0).source()).isEqualTo(2);
                comm.receive(1, 0);
              } else {
                comm.send(Span.of(new int[1]), 0, 0);
              }
            });
    assertThat(onPlainOnly.departures()).isZero();
    assertThat(onPlainOnly.hint()).isEqualTo(Kind.EXCEPTION.hint());
  }

  @Test
  void callsHaveTheNamesThatTheProgramUsed() {
    Finding typo =
        findingOf(
            2,
            comm -> {
              var _ =
                  comm.isRoot()
                      ? comm.allgatherValues("x", Codec.STRING)
                      : comm.broadcastValue(null, Codec.STRING, 0);
            });
    assertThat(typo.toString())
        .contains("rank 0 called allgatherValues() but rank 1 called broadcastValue(root 0)")
        .doesNotContain("long[");
    assertThat(findingOf(2, comm -> comm.receive(1 - comm.rank(), 0)).toString())
        .doesNotContain("probe");
  }

  @Test
  void aLibrarysCollectivesHaveTheNameThatTheProgramCalled() {
    Span zero = Span.of(new int[1]);
    Map<String, RankBody> calls =
        Map.of(
            "Grid.of", comm -> Grid.of(comm, 2),
            "IndexMap.of", comm -> IndexMap.of(comm, 1, zero, zero),
            "IndexMap.toRanks", comm -> IndexMap.toRanks(comm, zero),
            "Exchange.of", comm -> Exchange.of(comm, 1, 1),
            "Partition.blocks", comm -> Partition.blocks(comm, 1),
            "Stripes.equalLoad", comm -> Stripes.equalLoad(comm, zero),
            "Exact.sum", comm -> Exact.sum(comm, Span.of(new double[1])));
    calls.forEach((name, call) -> {
      Finding finding =
          findingOf(
              2,
              comm -> {
                call.run(comm);
                comm.receive(1 - comm.rank(), 0);
              });
      assertThat(finding.story())
          .anyMatch(line -> line.contains(" calls " + name + "("))
          .noneMatch(line -> line.matches(".* calls (all|broadcast|exclusive).*"));
    });
  }

  @Test
  void finishedRanksAreListedWithSingleCommas() {
    Finding finding =
        findingOf(
            4,
            comm -> {
              if (comm.isRoot()) {
                comm.barrier();
              }
            });
    assertThat(finding.toString()).contains("which has finished, rank").doesNotContain(",,");
  }

  @Test
  @Tag("extended")
  void theStoryOfALongRunEndsWithItsLastCalls() {
    Finding finding =
        findingOf(
            1,
            comm -> {
              for (int i = 0; i < 200_100; i++) {
                comm.send(Span.of(new int[0]), Communicator.NO_RANK, i);
              }
              throw new IllegalStateException("at last");
            });
    assertThat(finding.story().getFirst()).contains("... 200088 calls");
    assertThat(finding.story().getLast()).contains("tag 200099) at VerdictTest.java");
  }

  @Test
  void regionsAreInTheTrace() {
    Trace trace =
        Checker.of(2)
            .check(comm -> {
              try (var _ = comm.region("step")) {
                comm.declareCompute(Duration.ofMillis(1));
                try (var _ = comm.region("sum")) {
                  comm.declareCompute(Duration.ofMillis(2 + comm.rank()));
                }
              }
            })
            .trace();
    assertThat(trace.regions())
        .allMatch(region -> region.sourceLine().contains("VerdictTest.java"))
        .extracting(region ->
            region.rank()
                + region.name()
                + region.startNanos() / 1_000_000
                + "-"
                + region.endNanos() / 1_000_000)
        .containsExactly("0step0-3", "0sum1-3", "1step0-4", "1sum1-4");
  }
}
