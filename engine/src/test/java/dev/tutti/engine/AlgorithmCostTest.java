package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default algorithms are logarithmic for small data, and move few bytes for large. */
class AlgorithmCostTest {
  private static final String[] COLLECTIVES = {
    "barrier",
    "broadcast",
    "reduce",
    "allreduce",
    "scan",
    "gather",
    "scatter",
    "allgather",
    "alltoall",
    "reduceScatter"
  };

  @ParameterizedTest
  @ValueSource(ints = {33, 64, 100, 127})
  void smallDataTakesLogarithmicallyManyRoundsAndMessages(int ranks) {
    int log = Integer.SIZE - Integer.numberOfLeadingZeros(ranks - 1);
    for (String collective : COLLECTIVES) {
      Network network = new Network(ranks, Map.of());
      int turns = network.complete(comm -> start(collective, comm, 1));
      assertThat(turns).as(collective).isLessThanOrEqualTo(2 * log);
      assertThat(network.ports)
          .allSatisfy(
              port -> assertThat(port.messagesSent).as(collective).isLessThanOrEqualTo(2L * log));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 8, 13})
  void noRankSendsMoreThanTwiceLargeData(int ranks) {
    int block = 20_000;
    for (String collective : COLLECTIVES) {
      Network network = new Network(ranks, Map.of());
      network.complete(comm -> start(collective, comm, block));
      assertThat(network.ports)
          .allSatisfy(port ->
              assertThat(port.bytesSent)
                  .as(collective)
                  .isLessThan(2L * ranks * block * Integer.BYTES));
    }
  }

  /** The whole data is one block per rank. */
  private static Request start(String collective, Communicator comm, int blockLength) {
    Span block = Span.zeros(ElementType.INT, blockLength);
    Span all = Span.zeros(ElementType.INT, (long) blockLength * comm.size());
    return switch (collective) {
      case "barrier" -> comm.barrierAsync();
      case "broadcast" -> comm.broadcastAsync(all, 2);
      case "reduce" -> comm.reduceAsync(all, Op.SUM, 2);
      case "allreduce" -> comm.allreduceAsync(all, Op.SUM);
      case "scan" -> comm.scanAsync(all, Op.SUM);
      case "gather" -> comm.gatherAsync(block, all, 2);
      case "scatter" -> comm.scatterAsync(all, block, 2);
      case "allgather" -> comm.allgatherAsync(block, all);
      case "alltoall" -> comm.alltoallAsync(all, Span.zeros(ElementType.INT, all.length()));
      default -> comm.reduceScatterAsync(all, block, Op.SUM);
    };
  }
}
