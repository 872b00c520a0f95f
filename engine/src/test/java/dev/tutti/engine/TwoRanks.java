package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import dev.tutti.spi.Routine;
import java.util.Map;
import org.junit.jupiter.api.Timeout;

/** A rank under test, and a peer that the test drives by hand. */
// On another thread than the one that opened them, the ranks would count as having two.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SAME_THREAD)
abstract class TwoRanks {
  /** So many ints do not travel ahead of their receive. */
  static final int LONG = 1000;

  final Network network = new Network(2, Map.of());
  final Network.Port port = network.ports.getFirst();
  final Communicator comm = network.ranks.getFirst();
  final Communicator peer = network.ranks.getLast();

  TwoRanks() {
    port.patience = 20;
  }

  static Span ints(int length) {
    return Span.of(new int[length]);
  }

  /** The peer sends the values, and they arrive. */
  void arrive(int tag, int... values) {
    peer.send(Span.of(values), 0, tag);
    network.deliver();
  }

  PersistentRequest start(Routine routine) {
    PersistentRequest request = comm.openChannel().prepare("routine", routine);
    request.start();
    return request;
  }

  static void assertFails(Kind kind, Runnable call, String... messageParts) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(TuttiException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll(messageParts);
  }
}
