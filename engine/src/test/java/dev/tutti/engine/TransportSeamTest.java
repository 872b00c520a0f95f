package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What the engine promises a transport: flow control, and the chance to take over. */
class TransportSeamTest {
  @Test
  void payloadTravelsAheadOnlyWithinTheCreditWhichReceivingRestores() {
    Network network = new Network(2, Map.of("tutti.credit", "16k"));
    Network.Port port = network.ports.getFirst();
    for (int burst = 1; burst <= 3; burst++) {
      port.bytesSentAhead = 0;
      List<Request> sends = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        sends.add(network.ranks.get(0).sendAsync(Span.of(new byte[1000]), 1, 0));
      }
      assertThat(port.bytesSentAhead).isBetween(8_000L, 16_384L);

      network.deliver();
      for (int i = 0; i < 100; i++) {
        assertThat(network.ranks.get(1).receive(Span.of(new byte[1000]), 0, 0).count())
            .isEqualTo(1000);
      }
      network.deliver();
      assertThat(Request.testAll(sends)).isTrue();
    }
  }

  @Test
  void aCommunicatorOpenedBesideAnotherHasItsOwnChunksAndResetsTheCredit() {
    Network network = new Network(2, Map.of());
    Network.Port port = network.ports.getFirst();
    Function<Communicator, Request> sum =
        comm -> comm.allreduceAsync(Span.of(new int[200]), Op.SUM);
    for (int i = 0; i < 20; i++) {
      network.complete(sum);
    }
    EngineSettings small = EngineSettings.of(Map.of("tutti.chunk", "80", "tutti.credit", "2k"));
    List<Communicator> beside =
        network.ranks.stream().map(comm -> Engine.openBeside(comm, small)).toList();
    network.complete(Communicator::barrierAsync);

    port.bytesSentAhead = 0;
    int turns = network.complete(comm -> sum.apply(beside.get(comm.rank())));
    assertThat(turns).isGreaterThanOrEqualTo(10).isGreaterThan(network.complete(sum));
    assertThat(port.bytesSentAhead).isGreaterThanOrEqualTo(800);

    port.bytesSentAhead = 0;
    for (int i = 0; i < 10; i++) {
      var _ = beside.getFirst().sendAsync(Span.of(new byte[500]), 1, 0);
    }
    assertThat(port.bytesSentAhead).isBetween(500L, 2048L);
  }

  @Test
  void emptyMessagesCostCreditToo() {
    Communicator sender = new Network(2, Map.of("tutti.credit", "16k")).ranks.getFirst();
    int completed = 0;
    while (completed < 10_000 && sender.sendAsync(Span.of(new byte[0]), 1, 0).test()) {
      completed++;
    }
    assertThat(completed).isBetween(1, 1000);
  }

  @Test
  void aTransportCanTakeOverWhileOtherOperationsProgress() {
    Network network = new Network(2, Map.of());
    AtomicBoolean done = new AtomicBoolean();
    List<String> seen = new ArrayList<>();
    network.ports.getFirst().takeover =
        call -> {
          seen.add(call.toString());
          call.output().orElseThrow().setInt(0, 42);
          return Optional.of(done::get);
        };
    int[] data = {1};
    Request reduction = network.ranks.getFirst().allreduceAsync(Span.of(data), Op.MAX);

    network.complete(comm ->
        comm.isRoot()
            ? comm.receiveAsync(Span.of(new int[999]), 1, 0)
            : comm.sendAsync(Span.of(new int[999]), 0, 0));
    assertThat(reduction.test()).isFalse();
    done.set(true);

    assertThat(reduction.test()).isTrue();
    assertThat(data).containsExactly(42);
    assertThat(seen).containsExactly("allreduce(int[1], MAX)");
    assertThat(network.ports.getFirst().messagesSent).isZero();
  }

  @Test
  void checkedCollectivesNameBothCallsOnEveryRank() {
    Network network = new Network(3, Map.of("tutti.checked", "TRUE"));
    List<Request> requests =
        network.ranks.stream()
            .map(comm ->
                comm.reduceAsync(Span.of(new int[2]), comm.rank() == 2 ? Op.MAX : Op.SUM, 0))
            .toList();
    network.deliver();
    for (Request request : requests) {
      assertThatThrownBy(request::await)
          .hasMessageMatching(
              "collective mismatch: rank [01] called reduce\\(int\\[2], SUM, root 0\\) but rank 2 called reduce\\(int\\[2], MAX, root 0\\)");
    }
  }

  @Test
  void badSettingsAreNamed() {
    assertThatThrownBy(() -> EngineSettings.of(Map.of("tutti.chunk", "0")))
        .hasMessageContainingAll("tutti.chunk", "'0'", "1 B");
    assertThatThrownBy(() -> EngineSettings.of(Map.of("tutti.algorithm", "ring")))
        .hasMessageContainingAll("'ring'", "[auto, small, large]");
    assertThatThrownBy(() -> EngineSettings.of(Map.of("tutti.chunks", "1")))
        .hasMessageContainingAll("'tutti.chunks'", "tutti.chunk,");
  }
}
