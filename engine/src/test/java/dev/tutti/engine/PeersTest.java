package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.engine.adapter.TransportAdapter;
import dev.tutti.engine.matching.ControlMessages;
import dev.tutti.engine.matching.Peers;
import dev.tutti.engine.p2p.Mailbox;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A message costs its bytes and 256 more. */
class PeersTest {
  private static final int LIMIT = 4096;
  private static final int ALL = LIMIT - 256;

  private final Network network = new Network(2, Map.of());
  private final Network.Port port = network.ports.getFirst();
  private final Peers peers =
      new Peers(TransportAdapter.connect(port).links(), 0, LIMIT, new ControlMessages());

  @Test
  void eachPeerHasExactlyTheLimit() {
    for (int peer = 0; peer < 100; peer++) {
      assertThat(peers.get(peer).trySpend(ALL + 1)).isFalse();
      assertThat(peers.get(peer).trySpend(ALL)).isTrue();
    }
    for (int peer = 0; peer < 100; peer++) {
      assertThat(peers.get(peer).trySpend(0)).isFalse();
    }
  }

  @Test
  void aRankGivesItselfCreditBackAtOnce() {
    assertThat(peers.get(0).trySpend(ALL)).isTrue();
    peers.get(0).consumed(ALL);
    assertThat(peers.get(0).trySpend(ALL)).isTrue();
    assertThat(port.messagesSent).isZero();
  }

  @Test
  void aPeerGetsItBackOnceMoreThanAQuarterIsOwed() {
    peers.get(1).consumed(LIMIT / 4 - 256);
    assertThat(port.messagesSent).isZero();
    peers.get(1).consumed(0);
    assertThat(port.messagesSent).isOne();
    network.deliver();
    Mailbox peer = new Mailbox(TransportAdapter.connect(network.ports.getLast()).links(), 1, LIMIT);
    assertThat(network.ports.getLast().poll(peer)).as("it went to rank 1").isTrue();
  }

  @Test
  void aLowerLimitReleasesWhatWasTooLittleToGiveBack() {
    peers.get(1).consumed(0);
    peers.limitCredit(512);
    assertThat(port.messagesSent).isOne();
  }
}
