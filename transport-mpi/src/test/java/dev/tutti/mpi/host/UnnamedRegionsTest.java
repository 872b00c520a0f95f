package dev.tutti.mpi.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.mpi.MemoryDirectory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnnamedRegionsTest {
  private static final long BYTES = (3 << 20) + 5;

  @TempDir(factory = MemoryDirectory.class)
  private Path memory;

  @Test
  void regionsOutliveTheNamesAndAreFreedOneByOne() throws IOException {
    RingSpace space = new RingSpace(memory);
    List<RankFile> files = List.of(new RankFile(space, 1, 4), new RankFile(space, 1, 9));
    RankFile ofAnotherJob = new RankFile(space, 0x14, 5);
    assertThat(files.getFirst().neighbours()).containsExactly(4, 9);
    UnnamedRegions owner = files.getFirst().open(new int[] {4, 9});
    UnnamedRegions peer = files.getLast().open(new int[] {4, 9});
    for (RankFile file : List.of(files.getFirst(), files.getLast(), ofAnotherJob)) {
      file.removeName();
    }
    assertThat(memory).isEmptyDirectory();

    // An interrupt would close the files for good, if it reached them.
    Thread.currentThread().interrupt();
    try (Arena arena = Arena.ofShared()) {
      owner.create(0, 1, BYTES, arena).fill((byte) 1);
      owner.after(100_000_000).create(0, 2, BYTES, arena).fill((byte) 2);
      MemorySegment first = peer.open(0, 1, arena);
      assertThat(first.byteSize()).isEqualTo(BYTES);
      assertThat(first.get(JAVA_BYTE, BYTES - 1)).isEqualTo((byte) 1);

      owner.discard(0, 1);
      assertThat(first.get(JAVA_BYTE, BYTES - 1)).isZero();
      assertThat(peer.isDiscarded(0, 1)).isTrue();
      assertThat(peer.isDiscarded(0, 100_000_002)).isFalse();
      assertThat(peer.open(0, 100_000_002, arena).get(JAVA_BYTE, 0)).isEqualTo((byte) 2);
      assertThatThrownBy(() -> owner.create(0, 1 << 27, 1, arena)).hasMessageContaining("no place");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
