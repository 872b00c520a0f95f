package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.adapter.TransportAdapter;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every call is described under the name that the program called, to every observer. */
class FrontTest extends TwoRanks {
  @Test
  void errorsNameTheMethodThatWasCalled() {
    assertFails(
        Kind.INVALID_ARGUMENT, () -> comm.broadcastAsync(ints(1), 2), "broadcastAsync on rank 0");
    assertFails(
        Kind.INVALID_ARGUMENT, () -> comm.sendValue("", Codec.STRING, 2, 0), "sendValue on rank 0");
    peer.close();
    assertFails(
        Kind.PEER_FINISHED, () -> comm.allgatherStrings(""), "allgatherStrings() on rank 0");
    assertFails(Kind.PEER_FINISHED, comm::barrier, "barrier() on rank 0");
  }

  @Test
  void severalObserversHearOfEachCallInTheirOrder() {
    List<String> heard = new ArrayList<>();
    List<Observer> observers =
        Stream.of("a", "b", "c")
            .<Observer>map(name ->
                new Observer() {
                  @Override
                  public void started(Call call) {
                    heard.add(name + " starts " + call.kind());
                  }

                  @Override
                  public void completed(Call call) {
                    heard.add(name + " ends");
                  }
                })
            .toList();
    Transport alone = new Network(1, Map.of()).ports.getFirst();
    new RankEngine(TransportAdapter.connect(alone), Tuning.of(Map.of()), observers, null)
        .openSession()
        .world()
        .barrier();
    assertThat(heard)
        .containsExactly(
            "a starts barrier",
            "b starts barrier",
            "c starts barrier",
            "a ends",
            "b ends",
            "c ends");
  }
}
