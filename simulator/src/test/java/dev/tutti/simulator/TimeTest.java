package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.RankBody;
import dev.tutti.Request;
import dev.tutti.Span;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Predictions equal the closed forms, on a network where a byte takes a nanosecond. */
class TimeTest {
  private static final long LATENCY = 5000;
  private static final long OVERHEAD = 300;
  private static final int BYTES = 512;
  private static final long HOP = OVERHEAD + BYTES + LATENCY + OVERHEAD;
  private static final Network.Link LINK =
      Network.Link.of(Duration.ofNanos(LATENCY), Duration.ofNanos(OVERHEAD), 1e9);

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 64})
  void aRingAllgatherTakesAHopPerOtherRank(int ranks) {
    assertThat(nanos(ranks, "large", comm -> comm.allgather(block()))).isEqualTo((ranks - 1) * HOP);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8})
  void treesTakeAHopPerLevel(int levels) {
    int ranks = 1 << levels;
    assertThat(nanos(ranks, "small", comm -> comm.broadcast(block(), 0))).isEqualTo(levels * HOP);
    assertThat(nanos(ranks, "small", comm -> comm.reduce(block(), Op.SUM, 0)))
        .isEqualTo(levels * HOP);
    assertThat(nanos(ranks, "small", comm -> comm.allreduce(block(), Op.SUM)))
        .isEqualTo(levels * HOP);
    assertThat(nanos(ranks, "small", Communicator::barrier)).isEqualTo(levels * (HOP - BYTES));
  }

  @Test
  void aLargeMessageAddsAHandshakeToItsBytes() {
    int bytes = 1 << 20;
    assertThat(nanos(2, "auto", comm -> comm.broadcast(Span.of(new byte[bytes]), 0)))
        .isEqualTo(3 * (HOP - BYTES) + bytes);
  }

  @Test
  void computingOverlapsWithAPendingMessage() {
    RankBody body =
        comm -> {
          Request request =
              comm.isRoot() ? comm.sendAsync(block(), 1, 0) : comm.receiveAsync(block(), 0, 0);
          while (!request.test()) {
            comm.declareCompute(Duration.ofNanos(2900));
          }
          comm.declareCompute(Duration.ofMillis(comm.rank()));
        };
    // Two polls of 100 ns miss, and the message is there by the third.
    assertThat(nanos(2, "auto", body)).isEqualTo(2 * 3000 + OVERHEAD + 1_000_000);
  }

  @Test
  void pollingForAMessageThatIsOnItsWaySpendsNoBudget() {
    Duration time =
        Simulator.of(2)
            .pollBudget(10)
            .predict(comm -> {
              comm.declareCompute(Duration.ofSeconds(comm.rank()));
              Request barrier = comm.barrierAsync();
              while (!barrier.test()) {
                Thread.onSpinWait();
              }
            });
    assertThat(time).isBetween(Duration.ofSeconds(1), Duration.ofMillis(1020));
  }

  @Test
  void aWildcardGetsTheMessageThatArrivesFirst() {
    StringBuilder order = new StringBuilder();
    nanos(
        4,
        "auto",
        comm -> {
          comm.declareCompute(Duration.ofMillis(comm.rank() * 2L % 5));
          for (int i = 1; comm.isRoot() && i < 4; i++) {
            order.append(comm.receive(block(), Communicator.ANY_SOURCE, 0).source());
          }
          if (!comm.isRoot()) {
            comm.send(block(), 0, 0);
          }
        });
    assertThat(order).hasToString("312");
  }

  @Test
  void linksBetweenHostsHaveTheirOwnCosts() {
    Network network =
        Network.parse(
            "latency=5us, overhead=300 ns, bandwidth=1000000000, ranksPerHost=2, Remote.Latency=0.05ms");
    Simulator simulator = Simulator.of(4).network(network);
    assertThat(network.withinHost()).isEqualTo(LINK);
    assertThat(simulator.predict(comm -> comm.allreduce(block(), Op.SUM)))
        .isEqualTo(Duration.ofNanos(3 * HOP + 45_000));
    assertThat(simulator.run(comm -> comm.splitByHost().size())).containsOnly(2);
    assertThatThrownBy(() -> Network.parse("latency=5"))
        .hasMessageContaining("latency '5' is not a time");
    assertThatThrownBy(() -> Network.parse("lag=5us"))
        .hasMessageContainingAll("'lag=5us'", "latency");
  }

  @Test
  void copiesAndReductionsOccupyTheRank() {
    String costs =
        "copy=500000000, host.copy=250000000, host.reduce=125000000, host.call=7ns, host.step=3ns";
    // Each end takes 2 ns a byte, of which the link's 1 ns is hidden.
    long hop = HOP + 3 * BYTES;
    assertThat(nanosOn(2, costs, comm -> comm.broadcast(block(), 0))).isEqualTo(7 + hop);
    assertThat(nanosOn(2, costs, comm -> comm.allreduce(block(), Op.SUM)))
        .isEqualTo(10 + hop + 8 * BYTES);
    assertThat(nanosOn(1, costs, comm -> comm.allreduce(block(), block(), Op.SUM)))
        .isEqualTo(10 + 4 * BYTES);
  }

  @Test
  void aGapHoldsUpTheSenderButNotItsMessage() {
    assertThat(nanosOn(2, "gap=1us", comm -> comm.broadcast(block(), 0))).isEqualTo(HOP);
    assertThat(nanosOn(2, "gap=9us", Communicator::barrier)).isEqualTo(9000 + 2 * OVERHEAD);
  }

  @Test
  void theEndsOfALongMessageCopyAtTheSameTime() {
    int bytes = 1 << 20;
    assertThat(nanosOn(2, "copy=500000000", comm -> comm.broadcast(Span.of(new byte[bytes]), 0)))
        .isEqualTo(3 * (HOP - BYTES) + 2L * (bytes + (16 << 10)));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1_000_000})
  void theRanksOfAHostQueueForItsLink(long headStartNanos) {
    RankBody threePairs =
        comm -> {
          // Rank 0 runs first, but its late message must not hold up the earlier ones.
          comm.declareCompute(Duration.ofNanos(comm.rank() == 0 ? headStartNanos : 0));
          if (comm.rank() < 3) {
            comm.send(block(), comm.rank() + 3, 0);
          } else {
            comm.receive(block(), comm.rank() - 3, 0);
          }
        };
    assertThat(nanosOn(6, "ranksPerHost=3, host.bandwidth=1000000000", threePairs))
        .isEqualTo(HOP + Math.max(headStartNanos, 2 * BYTES));
  }

  private static long nanosOn(int ranks, String costs, RankBody body) {
    Network network = Network.parse("latency=5us, overhead=300ns, bandwidth=1000000000, " + costs);
    return Simulator.of(ranks).network(network).predict(body).toNanos();
  }

  private static long nanos(int ranks, String algorithm, RankBody body) {
    return Simulator.of(ranks)
        .network(Network.of(LINK))
        .setting("tutti.algorithm", algorithm)
        .predict(body)
        .toNanos();
  }

  private static Span block() {
    return Span.of(new byte[BYTES]);
  }
}
