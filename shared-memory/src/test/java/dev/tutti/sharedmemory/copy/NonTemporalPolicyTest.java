package dev.tutti.sharedmemory.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.engine.spi.Copier;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class NonTemporalPolicyTest {
  @AfterEach
  void clearTheSetting() {
    System.clearProperty(NonTemporalPolicy.SETTING);
  }

  @Test
  void noMachineCodeRunsUnlessTheUserAsks() {
    assertThat(FragmentCopier.create()).isNotInstanceOf(FragmentCopier.class);
    assertThat(new ResultCopiers().next(1L << 30)).isNull();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "The code is x86-64's")
  void autoTakesLargeResultsOnceItHasSeenEnough() {
    System.setProperty(NonTemporalPolicy.SETTING, "auto");
    ResultCopiers copiers = new ResultCopiers();
    assertThat(copiers.next(NonTemporalPolicy.WORTHWHILE_BYTES)).isNull();
    assertThat(copiers.next(16 << 20)).isNotNull();
    assertThat(copiers.next(1 << 20)).isNull();
  }

  @Test
  void autoCopiesEveryFragmentWhileItTriesBothWays() {
    System.setProperty(NonTemporalPolicy.SETTING, "auto");
    Copier copier = FragmentCopier.create();
    assertThat(copier).isInstanceOf(FragmentCopier.class);
    MemorySegment from = MemorySegment.ofArray(new byte[8 << 10]);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment to = arena.allocate(from.byteSize());
      for (long i = 0; i < CopyMethodTrial.FIRST_FRAGMENT + 5 * CopyMethodTrial.LAP; i++) {
        copier.copy(from.fill((byte) i), 0, to, 0, from.byteSize());
        assertThat(to.mismatch(from)).isEqualTo(-1);
      }
    }
  }
}
