package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulator can hold ranks back by itself, so the barrier's own messages are tested here. */
class BarrierTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5, 8, 9})
  void nobodyLeavesBeforeTheLastRankHasCome(int ranks) {
    for (int late = 0; late < ranks; late++) {
      Network network = new Network(ranks, Map.of());
      List<Request> requests = new ArrayList<>();
      for (Communicator comm : network.ranks) {
        if (comm.rank() != late) {
          requests.add(comm.barrierAsync());
        }
      }
      assertThat(completeAfterManyTurns(network, requests)).isZero();

      requests.add(network.ranks.get(late).barrierAsync());
      assertThat(completeAfterManyTurns(network, requests)).isEqualTo(ranks);
    }
  }

  private static int completeAfterManyTurns(Network network, List<Request> requests) {
    int complete = 0;
    for (int turn = 0; turn < 20; turn++) {
      network.deliver();
      complete = requests.stream().filter(Request::test).toList().size();
    }
    return complete;
  }
}
