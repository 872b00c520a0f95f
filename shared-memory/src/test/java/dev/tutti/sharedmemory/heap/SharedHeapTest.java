package dev.tutti.sharedmemory.heap;

import static dev.tutti.engine.spi.SharedMemory.PRIVATE;
import static dev.tutti.sharedmemory.heap.SharedHeap.MOST_PRIVATE_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.engine.spi.Group;
import dev.tutti.sharedmemory.channel.RegionFiles;
import dev.tutti.sharedmemory.channel.Regions;
import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedHeapTest {
  private static final long LIMIT_BYTES = 256 << 10;
  private static final int SMALL_FILE_BYTES = 20 << 10;

  private final Path directory;
  private final SharedHeap owner;
  private final SharedHeap peer;

  SharedHeapTest(@TempDir Path directory) throws IOException {
    this.directory = directory;
    ControlFile control = ControlFile.create(directory, 2, 4096, Arena.ofAuto());
    control.grantHeap(LIMIT_BYTES);
    Regions files = new RegionFiles(directory, "heap");
    owner = new SharedHeap(0, Group.world(0, 2), files, control);
    peer = new SharedHeap(1, Group.world(0, 2), files, control);
  }

  @Test
  void aPeerFindsEveryByteAndNoOther() {
    int size = SMALL_FILE_BYTES + 5;
    List<MemorySegment> all = Stream.generate(() -> allocate(size)).limit(5).toList();
    for (MemorySegment bytes : all) {
      assertThat(bytes.toArray(JAVA_BYTE)).containsOnly(0);
      for (int offset : new int[] {0, 7, size - 1}) {
        long location = owner.locate(bytes.address() + offset);
        peer.allocationAt(0, location, ElementType.BYTE).setByte(peer.offsetOf(location), (byte) 9);
        assertThat(bytes.get(JAVA_BYTE, offset)).isEqualTo((byte) 9);
      }
      assertThat(owner.locate(bytes.address() + size)).isEqualTo(PRIVATE);
      assertThat(owner.locate(bytes.address() - 1)).isEqualTo(PRIVATE);
    }
    long first = owner.locate(all.getFirst().address());
    assertThat(peer.allocationAt(0, first, ElementType.DOUBLE).length()).isEqualTo(size / 8);
  }

  @Test
  void aSmallAllocationTakesNoFileAndNoneOfTheLimit() {
    for (long bytes : new long[] {0, 100, MOST_PRIVATE_BYTES}) {
      assertThat(owner.allocate(bytes)).isEmpty();
    }
    assertThat(directory).isDirectoryNotContaining("glob:**/heap-*");
    owner.free(allocate(LIMIT_BYTES), false);
    assertThat(owner.allocate(MOST_PRIVATE_BYTES + 1)).isPresent();
  }

  @Test
  void theLimitIsTheWholeJobs() {
    MemorySegment most = allocate(LIMIT_BYTES - SMALL_FILE_BYTES);
    assertThat(peer.allocate(SMALL_FILE_BYTES + 1)).isEmpty();
    assertThat(peer.allocate(SMALL_FILE_BYTES)).isPresent();
    assertThat(owner.allocate(MOST_PRIVATE_BYTES + 1)).isEmpty();

    owner.free(most, false);
    assertThat(peer.allocate(LIMIT_BYTES - SMALL_FILE_BYTES)).isPresent();
  }

  @Test
  void freeingLeavesNoFileAndNoLocation() {
    MemorySegment bytes = allocate(SMALL_FILE_BYTES);
    owner.free(bytes, false);
    assertThat(directory).isDirectoryNotContaining("glob:**/heap-*");
    assertThat(owner.locate(bytes.address())).isEqualTo(PRIVATE);
    assertThat(bytes.scope().isAlive()).isFalse();
  }

  @Test
  void memoryThatAFailedOperationUsedStaysReadable() {
    MemorySegment bytes = allocate(SMALL_FILE_BYTES).fill((byte) 5);
    long location = owner.locate(bytes.address());
    owner.free(bytes, true);
    assertThat(peer.bytesAt(0, location).toArray(JAVA_BYTE)).containsOnly(5);
  }

  @Test
  void aPeerUnmapsWhatWasFreedAndKeepsTheRest() {
    Span kept = mappedByPeer(allocate(SMALL_FILE_BYTES));
    MemorySegment first = allocate(SMALL_FILE_BYTES);
    Span freed = mappedByPeer(first);
    owner.free(first, false);
    for (int i = 0; i < 100; i++) {
      MemorySegment bytes = allocate(SMALL_FILE_BYTES).fill((byte) i);
      assertThat(mappedByPeer(bytes).getByte(0)).isEqualTo((byte) i);
      owner.free(bytes, false);
    }
    assertThat(freed.memory().isAccessible()).isFalse();
    assertThat(kept.memory().isAccessible()).isTrue();
  }

  @Test
  void aFileThatCannotBeMadeLeavesTheMemoryToTheCaller() throws IOException {
    Files.createFile(directory.resolve("heap-0-1"));
    assertThat(owner.allocate(LIMIT_BYTES)).isEmpty();
    assertThat(owner.allocate(LIMIT_BYTES)).isPresent();
  }

  private MemorySegment allocate(long bytes) {
    return owner.allocate(bytes).orElseThrow();
  }

  private Span mappedByPeer(MemorySegment bytes) {
    return peer.allocationAt(0, owner.locate(bytes.address()), ElementType.BYTE);
  }
}
