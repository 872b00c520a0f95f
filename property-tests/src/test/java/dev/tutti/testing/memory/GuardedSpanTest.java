package dev.tutti.testing.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GuardedSpanTest {
  @Test
  void aChangeAnywhereInItsMemoryIsFoundAndPlaced() {
    Set<String> places = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      Span[] memory = {null};
      GuardedSpan guarded =
          GuardedSpan.random(
              length -> memory[0] = Span.zeros(ElementType.INT, length),
              ElementType.INT,
              5,
              new SplittableRandom(seed));
      for (int i = 0; i < memory[0].length(); i++) {
        assertThat(guarded.mismatch()).isEmpty();
        memory[0].setInt(i, ~memory[0].getInt(i));
        places.add(guarded.mismatch().orElseThrow().replaceFirst(" of .*", ""));
        memory[0].setInt(i, ~memory[0].getInt(i));
      }
    }
    assertThat(places)
        .hasSize(8)
        .contains("element 0", "element 4")
        .contains(
            "a guard before the start", "a guard between the blocks", "a guard after the end");
  }
}
