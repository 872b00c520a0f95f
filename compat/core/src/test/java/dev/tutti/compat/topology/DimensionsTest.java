package dev.tutti.compat.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DimensionsTest {
  @Test
  void threeFreeExtentsAreTheMostEqualThatFall() {
    for (int ranks = 1; ranks <= 400; ranks++) {
      int[] extents = new int[3];
      Dimensions.fill(ranks, extents);
      assertThat(extents).isEqualTo(firstFallingTriple(ranks));
    }
  }

  @Test
  void givenExtentsStay() {
    int[] extents = {0, 3, 0};
    Dimensions.fill(24, extents);
    assertThat(extents).containsExactly(4, 3, 2);
    assertThatThrownBy(() -> Dimensions.fill(7, new int[] {0, 3}))
        .hasMessage("no grid of 7 ranks has the dimensions [0, 3]");
    assertThatThrownBy(() -> Dimensions.fill(12, new int[] {2, 3}))
        .hasMessageContaining("12 ranks");
  }

  private static int[] firstFallingTriple(int product) {
    for (int a = 1; ; a++) {
      for (int b = 1; b <= a; b++) {
        if (product % (a * b) == 0 && product / (a * b) <= b) {
          return new int[] {a, b, product / (a * b)};
        }
      }
    }
  }
}
