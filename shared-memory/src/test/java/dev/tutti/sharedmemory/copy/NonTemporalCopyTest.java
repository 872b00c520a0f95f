package dev.tutti.sharedmemory.copy;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class NonTemporalCopyTest {
  private static final int BYTES = 1024;

  @AutoClose private final Arena arena = Arena.ofShared();
  private final MemorySegment target = arena.allocate(BYTES, 64);

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "The code is x86-64's")
  void theLoopLinks() {
    assertThat(NonTemporalCopy.isAvailable()).isTrue();
  }

  @Test
  void everyLengthAndAlignmentGivesWhatAnOrdinaryCopyDoes() {
    byte[] noise = new byte[BYTES];
    new Random(1).nextBytes(noise);
    MemorySegment[] sources = {
      MemorySegment.ofArray(noise),
      MemorySegment.ofArray(new double[BYTES])
          .asSlice(24, BYTES)
          .copyFrom(MemorySegment.ofArray(noise))
          .asReadOnly(),
      arena.allocateFrom(JAVA_BYTE, noise)
    };
    MemorySegment expected = arena.allocate(BYTES);
    for (MemorySegment from : sources) {
      for (int toOffset : new int[] {0, 8, 64, 192}) {
        for (int bytes = 0; bytes < 400; bytes++) {
          MemorySegment.copy(from, bytes % 67, expected.fill((byte) 7), toOffset, bytes);
          NonTemporalCopy.copy(from, bytes % 67, target.fill((byte) 7), toOffset, bytes);
          assertThat(target.mismatch(expected)).as("%d bytes to %d", bytes, toOffset).isEqualTo(-1);
        }
      }
    }
  }

  @Test
  void whatAnOrdinaryCopyRefusesIsRefusedBeforeAnyStore() {
    MemorySegment ones = arena.allocate(2 * BYTES).fill((byte) 1);
    MemorySegment freed;
    try (Arena other = Arena.ofConfined()) {
      freed = other.allocate(BYTES);
    }
    assertThatThrownBy(() -> NonTemporalCopy.copy(ones.asSlice(0, 100), 0, target, 0, 128))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> NonTemporalCopy.copy(ones, 0, target.asSlice(0, 100), 0, 128))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> NonTemporalCopy.copy(ones, 0, target.asReadOnly(), 0, 128))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> NonTemporalCopy.copy(freed, 0, target, 0, 128))
        .isInstanceOf(IllegalStateException.class);
    assertThat(target.toArray(JAVA_BYTE)).containsOnly(0);
  }
}
