package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Observer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObserverTest implements Observer {
  private final List<String> log = new ArrayList<>();
  private final Network network = new Network(2, Map.of());
  private final Communicator watched =
      new Engine(network.ports.get(0), EngineSettings.of(Map.of()), this).openSession().world();
  private final Communicator peer = network.ranks.get(1);
  private boolean admitting = true;

  @Override
  public void started(Call call) {
    log.add("started " + call);
  }

  @Override
  public boolean admits(Call collective) {
    return admitting;
  }

  @Override
  public void completed(Call call) {
    String data = call.output().map(span -> Arrays.toString(span.toIntArray())).orElse("nothing");
    log.add(
        call.kind()
            + (call.failure().isPresent()
                ? " failed"
                : " gave " + data + ", count " + call.status().count()));
  }

  @Override
  public void waiting(List<? extends Call> calls) {
    calls.forEach(call -> log.add("waiting for " + Arrays.toString(call.awaitedRanks())));
  }

  @Override
  public void answered(Query query, long answer) {
    log.add(query + " " + answer);
  }

  @Test
  void seesEachCallItsOutcomeAndItsData() {
    peer.send(Span.of(new int[] {5}), 0, 3);
    peer.send(Span.of(new int[] {6, 7}), 0, 4);
    network.deliver();

    watched.receive(Span.of(new int[2]), 1, Communicator.ANY_TAG);
    assertThatThrownBy(() -> watched.receive(Span.of(new int[1]), 1, 4))
        .hasMessageContaining("int[2]");
    Request never = watched.receiveAsync(Span.of(new int[1]), Communicator.ANY_SOURCE, 0);
    never.test();
    never.cancel();

    assertThat(log)
        .containsExactly(
            "started receive(int[2], from rank 1, any tag)",
            "waiting for [1]",
            "receive gave [5, 0], count 1",
            "started receive(int[1], from rank 1, tag 4)",
            "receive failed",
            "started receive(int[1], from any rank, tag 0)",
            "TEST 0",
            "receive gave [0], count 0",
            "CANCEL 1");
  }

  @Test
  void seesACollectiveAsOneCallAndCanHoldItBack() {
    admitting = false;
    peer.allreduceAsync(Span.of(new int[] {2}), Op.SUM);
    Request sum = watched.allreduceAsync(Span.of(new int[] {3}), Op.SUM);
    network.deliver();
    assertThat(sum.test()).isFalse();
    assertThat(network.ports.get(0).messagesSent).isZero();

    admitting = true;
    assertThat(sum.test()).isTrue();

    assertThat(log)
        .containsExactly(
            "started allreduce(int[1], SUM)", "TEST 0", "allreduce gave [5], count 0", "TEST 1");
  }
}
