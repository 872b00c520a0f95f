package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The messages and bytes that cross between h hosts, against closed forms. The data has n bytes.
 */
class HostTrafficTest {
  private static final int BLOCK = 6;

  @Property(tries = 60, seed = "1")
  void aBarrierIsOneAmongTheHosts(@ForAll("placements") int[] hosts) {
    int h = Placements.count(hosts);
    assertThat(crossings(hosts, "auto", Communicator::barrierAsync)).hasSize(h * log(h));
  }

  @Property(tries = 100, seed = "1")
  void aBroadcastEntersEachHostOnce(
      @ForAll("placements") int[] hosts, @ForAll @IntRange(max = 23) int seed) {
    int root = seed % hosts.length;
    Function<Communicator, Request> call = comm -> comm.broadcastAsync(bytes(1001), root);
    assertThat(crossings(hosts, "small", call)).hasSize(Placements.count(hosts) - 1);
    for (String size : List.of("small", "large")) {
      List<Network.Crossing> crossings = crossings(hosts, size, call);
      for (int host : hosts) {
        assertThat(bytesInto(host, crossings)).isEqualTo(host == hosts[root] ? 0 : 1001);
        assertThat(
                crossings.stream()
                    .filter(each -> each.from() == host)
                    .mapToLong(Network.Crossing::bytes)
                    .sum())
            .isLessThanOrEqualTo(1001L * (size.equals("large") ? 2 : log(Placements.count(hosts))));
      }
    }
  }

  @Property(tries = 100, seed = "1")
  void anAllgatherBringsEachHostOnlyWhatItLacks(@ForAll("placements") int[] hosts) {
    int h = Placements.count(hosts);
    Function<Communicator, Request> call =
        comm -> comm.allgatherAsync(bytes(BLOCK), bytes(BLOCK * hosts.length));
    assertThat(crossings(hosts, "small", call)).hasSize(h * log(h));
    assertThat(crossings(hosts, "large", call)).hasSize(hosts.length * (h - 1));
    for (String size : List.of("small", "large")) {
      List<Network.Crossing> crossings = crossings(hosts, size, call);
      for (int host : hosts) {
        assertThat(bytesInto(host, crossings))
            .isEqualTo((long) BLOCK * (hosts.length - Placements.sizeOf(hosts, host)));
      }
    }
  }

  @Property(tries = 100, seed = "1")
  void aSmallAlltoallHasOneMessageForEachPairOfHosts(@ForAll("placements") int[] hosts) {
    int h = Placements.count(hosts);
    int n = BLOCK * hosts.length;
    List<Network.Crossing> crossings =
        crossings(hosts, "auto", comm -> comm.alltoallAsync(bytes(n), bytes(n)));
    assertThat(crossings).hasSize(h * (h - 1));
    for (Network.Crossing each : crossings) {
      assertThat(each.bytes())
          .isEqualTo(
              (long) BLOCK
                  * Placements.sizeOf(hosts, each.from())
                  * Placements.sizeOf(hosts, each.to()));
    }
  }

  @Property(tries = 100, seed = "1")
  void smallReductionsCrossOnlyBetweenLeaders(
      @ForAll("placements") int[] hosts, @ForAll @IntRange(max = 23) int seed) {
    int h = Placements.count(hosts);
    int root = seed % hosts.length;
    assertThat(crossings(hosts, "auto", comm -> comm.reduceAsync(bytes(1), Op.SUM, root)))
        .hasSize(h - 1)
        .noneMatch(each -> each.from() == hosts[root]);
    assertThat(crossings(hosts, "auto", comm -> comm.allreduceAsync(bytes(1), Op.SUM)))
        .hasSizeBetween(2 * (h - 1), h * log(h));
  }

  /** With s subtrees on the hosts, s(h - 1)n/h bytes cross on their way to being folded. */
  @Property(tries = 100, seed = "1")
  void largeReductionsSendEachSubtreesValueOnce(@ForAll("placements") int[] hosts) {
    int h = Placements.count(hosts);
    int s = Placements.subtrees(hosts);
    int largest =
        IntStream.of(hosts).map(host -> Placements.sizeOf(hosts, host)).max().orElseThrow();
    long perHost = (long) BLOCK * Math.ceilDiv(Math.max(largest, s), h);
    int n = (int) (h * perHost);
    assertThat(total(crossings(hosts, "large", comm -> comm.allreduceAsync(bytes(n), Op.SUM))))
        .isEqualTo(perHost * (s + h) * (h - 1));
    assertThat(total(crossings(hosts, "large", comm -> comm.reduceAsync(bytes(n), Op.SUM, 1))))
        .isEqualTo(perHost * (s + 1) * (h - 1));
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "4, 8", "8, 4"})
  void alignedHostsCountAsOneRankEach(int h, int perHost) {
    int[] hosts = Placements.blocks(h * perHost, perHost);
    int n = BLOCK * hosts.length;
    Function<Communicator, Request> allreduce = comm -> comm.allreduceAsync(bytes(n), Op.SUM);
    Function<Communicator, Request> scatter =
        comm -> comm.reduceScatterAsync(bytes(n), bytes(BLOCK), Op.SUM);
    for (Function<Communicator, Request> call : List.of(allreduce, scatter)) {
      assertThat(crossings(hosts, "auto", call))
          .hasSize(h * log(h))
          .allMatch(each -> each.bytes() == n);
    }
    assertThat(total(crossings(hosts, "large", allreduce))).isEqualTo(2L * (h - 1) * n);
    assertThat(total(crossings(hosts, "large", scatter))).isEqualTo((h - 1L) * n);
    assertThat(total(crossings(hosts, "auto", comm -> comm.reduceAsync(bytes(n), Op.SUM, 1))))
        .isEqualTo((h - 1L) * n);
    assertThat(total(crossings(hosts, "pairwise-allreduce", allreduce)))
        .isEqualTo(2L * (h - 1) * n * perHost);
  }

  @Provide
  Arbitrary<int[]> placements() {
    return Placements.any();
  }

  private static List<Network.Crossing> crossings(
      int[] hosts, String algorithm, Function<Communicator, Request> call) {
    Network network = new Network(hosts, Map.of("tutti.algorithm", algorithm), false);
    network.complete(call);
    return network.crossings;
  }

  private static long total(List<Network.Crossing> crossings) {
    return crossings.stream().mapToLong(Network.Crossing::bytes).sum();
  }

  private static long bytesInto(int host, List<Network.Crossing> crossings) {
    return total(crossings.stream().filter(each -> each.to() == host).toList());
  }

  private static Span bytes(int length) {
    return Span.of(new byte[length]);
  }

  private static int log(int hosts) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(hosts - 1);
  }
}
