package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tutti.Blocks;
import dev.tutti.Op;
import dev.tutti.RankBody;
import dev.tutti.Span;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MismatchTest {
  static List<Arguments> disagreements() {
    return List.of(
        pair(
            comm -> comm.barrier(),
            comm -> comm.allreduce(1, Op.SUM),
            "rank 0 called barrier() but rank 1 called allreduce(int[1], SUM)"),
        pair(
            comm -> comm.duplicate(),
            comm -> comm.split(0),
            "rank 0 called duplicate() but rank 1 called split()"),
        pair(
            comm -> comm.broadcast(1, 0),
            comm -> comm.broadcast(1, 1),
            "broadcast(int[1], root 0) but rank 1 called broadcast(int[1], root 1)"),
        pair(
            comm -> comm.scan(1, Op.SUM),
            comm -> comm.scan(1, Op.MAX),
            "scan(int[1], SUM) but rank 1 called scan(int[1], MAX)"),
        pair(
            comm -> comm.allreduce(1L, Op.SUM),
            comm -> comm.allreduce(1.0, Op.SUM),
            "(long[1], SUM) but rank 1 called allreduce(double[1], SUM)"),
        pair(
            comm -> comm.allgather(ints(0)),
            comm -> comm.allgather(ints(2)),
            "(int[0] per rank) but rank 1 called allgather(int[2] per rank)"),
        pair(
            comm -> comm.gatherv(ints(1), Blocks.of(ints(3), 1, 2), 0),
            comm -> comm.gatherv(ints(5), null, 0),
            "rank 1 called gatherv(int[], root 0) with 5 elements for rank 0, but rank 0 called gatherv(int[], root 0) expecting 2"),
        pair(
            comm -> comm.alltoallv(Blocks.of(ints(2), 1, 0), Blocks.of(ints(2), 1, 1)),
            comm -> comm.alltoallv(Blocks.of(ints(2), 1, 1), Blocks.of(ints(2), 1, 1)),
            "rank 0 called alltoallv(int[]) with 0 elements for rank 1, but rank 1 called alltoallv(int[]) expecting 1"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("disagreements")
  void namesBothRanksAndBothCalls(RankBody first, RankBody second, String message) {
    for (int seed = 0; seed < 8; seed++) {
      SimulationFailure failure =
          Failures.of(
              Simulator.of(2).seed(seed),
              SimulationFailure.Kind.RANK_FAILED,
              comm -> (comm.isRoot() ? first : second).run(comm));
      assertThat(failure).hasMessageContaining(message);
    }
  }

  private static Arguments pair(RankBody first, RankBody second, String message) {
    return arguments(first, second, message);
  }

  private static Span ints(int length) {
    return Span.of(new int[length]);
  }
}
