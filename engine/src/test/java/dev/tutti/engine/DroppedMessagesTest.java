package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that no receive will take cost nothing. */
class DroppedMessagesTest extends TwoRanks {
  private static final EngineSettings SETTINGS = EngineSettings.of(Map.of());

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void creditReturnsWhetherTheyComeBeforeTheCloseOrAfter(boolean closesFirst) {
    for (int round = 0; round < 1000; round++) {
      Communicator here = Engine.openBeside(comm, SETTINGS);
      Communicator there = Engine.openBeside(peer, SETTINGS);
      if (closesFirst) {
        here.close();
      }
      there.send(Span.of(new byte[1000]), 0, 0);
      exchange();
      here.close();
      there.close();
    }
    assertThat(network.offers).as("the sends that had no credit").isEmpty();
  }

  @Test
  void aMessageForACommunicatorThatIsNotMadeYetIsKept() {
    Engine.openBeside(comm, SETTINGS).close();
    Engine.openBeside(peer, SETTINGS).close();
    Engine.openBeside(peer, SETTINGS).send(Span.of(new int[] {7}), 0, 0);
    exchange();
    assertThat(Engine.openBeside(comm, SETTINGS).receive(1, 0).data().toIntArray())
        .containsExactly(7);
  }

  @Test
  void aSendStillFailsIfItsDestinationFinishes() {
    Request send = comm.sendAsync(ints(LONG), 1, 0);
    exchange();
    peer.close();
    assertFails(Kind.PEER_FINISHED, send::await, "has finished");
  }

  @Test
  void aFailedCollectiveLetsLateRanksFinish() {
    Network three = new Network(3, Map.of());
    Request root =
        three.ranks.get(0).gathervAsync(ints(0), Blocks.of(ints(LONG + 1), 0, LONG, 1), 0);
    var _ = three.ranks.get(2).gathervAsync(ints(2), null, 0);
    three.deliver();
    assertFails(Kind.COLLECTIVE_MISMATCH, root::test, "int[2] where int[1] was due");
    Request late = three.ranks.get(1).gathervAsync(ints(LONG), null, 0);
    three.deliver();
    assertThat(three.ranks.get(0).tryProbe(1, 0)).isEmpty();
    three.deliver();
    assertThat(late.test()).isTrue();
  }

  @Test
  void aFailedCollectiveLetsEarlyRanksFinish() {
    Network three = new Network(3, Map.of("tutti.algorithm", "small"));
    Request root = three.ranks.get(0).reduceAsync(ints(LONG), ints(LONG), Op.SUM, 0);
    Request early = three.ranks.get(2).reduceAsync(ints(LONG), null, Op.SUM, 0);
    three.deliver();
    assertThat(root.test()).isFalse();
    three.deliver();
    assertThat(early.test()).as("the root receives from rank 1 first").isFalse();
    var _ = three.ranks.get(1).reduceAsync(ints(2), null, Op.SUM, 0);
    three.deliver();
    assertFails(Kind.COLLECTIVE_MISMATCH, root::test, "int[2] where int[1000] was due");
    three.deliver();
    assertThat(early.test()).isTrue();
  }

  @Test
  void closingDropsWhatHasComeForItsCollectives() {
    Communicator here = Engine.openBeside(comm, SETTINGS);
    Request offered = Engine.openBeside(peer, SETTINGS).broadcastAsync(ints(LONG), 1);
    exchange();
    assertThat(offered.test()).isFalse();
    here.close();
    exchange();
    assertThat(offered.test()).isTrue();
  }

  private void exchange() {
    network.deliver();
    assertThat(comm.tryProbe(1, 0)).isEmpty();
    network.deliver();
    var _ = peer.tryProbe(0, 9);
  }
}
