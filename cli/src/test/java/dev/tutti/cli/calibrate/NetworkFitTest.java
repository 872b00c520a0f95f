package dev.tutti.cli.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.simulator.Network;
import dev.tutti.simulator.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class NetworkFitTest {
  @Test
  @Timeout(120)
  void theCostsOfASimulatedClusterAreFoundAgain() {
    Network real =
        Network.parse(
            "latency=3us, overhead=2us, bandwidth=6000m, copy=9000m, ranksPerHost=2, remote.latency=40us,"
                + " remote.overhead=10us, remote.bandwidth=1000m, remote.copy=1200m, host.bandwidth=1500m,"
                + " host.copy=20000m, host.reduce=8000m, host.call=5us, host.step=4us");
    List<Measurements> measured = new ArrayList<>();
    var _ =
        Simulator.of(4)
            .network(real)
            .predict(comm -> MeasuringRank.measure(comm, 0, false).ifPresent(measured::add));

    Network found =
        Network.parse(new NetworkFit(Measurements.in(measured.getFirst().toLine())).description());
    assertThat(found.ranksPerHost()).isEqualTo(2);
    double[] expected = costs(real);
    for (int i = 0; i < expected.length; i++) {
      assertThat(costs(found)[i])
          .as("cost %d of %s", i, found)
          .isCloseTo(expected[i], Percentage.withPercentage(15));
    }
  }

  private static double[] costs(Network network) {
    Network.Host host = network.host();
    return DoubleStream.concat(
            Stream.of(network.withinHost(), network.betweenHosts())
                .flatMapToDouble(link ->
                    DoubleStream.of(
                        (double) link.latency().toNanos(),
                        (double) link.overhead().toNanos(),
                        link.bytesPerSecond(),
                        link.copyBytesPerSecond())),
            DoubleStream.of(
                host.bytesPerSecond(),
                host.copyBytesPerSecond(),
                host.reduceBytesPerSecond(),
                (double) host.call().toNanos(),
                (double) host.step().toNanos()))
        .toArray();
  }
}
