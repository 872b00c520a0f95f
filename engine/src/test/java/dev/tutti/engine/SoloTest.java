package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A program that no launcher started. */
class SoloTest {
  @Test
  void isOneRankAndCanOpenAgain() {
    for (int i = 0; i < 2; i++) {
      try (Communicator comm = Tutti.open()) {
        assertThat(comm).hasToString("rank 0 of 1 on solo");
      }
    }
  }

  @Test
  void aCheckedExceptionReachesTheCallerWithItsRank() {
    IOException cause = new IOException("no input");
    assertThatThrownBy(() ->
            Tutti.run(_ -> {
              throw cause;
            }))
        .isInstanceOf(TuttiException.class)
        .hasMessage("rank 0 failed: java.io.IOException: no input")
        .hasCause(cause);
  }

  @Test
  void closingEndsWhatCameFromTheWorld() {
    Communicator world = Tutti.open();
    Communicator derived = world.duplicate();
    Span memory = derived.allocateInts(1);
    world.close();
    assertThatThrownBy(derived::barrier).hasMessageContaining("closed");
    assertThat(memory.memory().isAccessible()).isFalse();
  }

  @Test
  void closingReportsASendThatNobodyCanReceive() {
    Communicator world = Tutti.open();
    world.sendAsync(Span.of(new long[100_000]), 0, 6);
    assertThatThrownBy(world::close)
        .hasMessageContainingAll("send(long[100000], to rank 0, tag 6)", "no matching receive");
  }
}
