package dev.tutti.sharedmemory.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlFileTest {
  private final Arena arena = Arena.ofShared();

  @TempDir Path directory;

  @AfterEach
  void unmap() {
    arena.close();
  }

  @Test
  void announcementsFromManyThreadsAllArriveAndTouchNoOtherRank() throws IOException {
    int ranks = 1000;
    ControlFile writer = ControlFile.create(directory, ranks, 4096, arena);
    IntStream.range(0, ranks / 2).parallel().forEach(i -> writer.announceChannel(2 * i + 1, 4));

    ControlFile reader = ControlFile.open(directory, ranks, arena);
    for (int rank = 0; rank < ranks; rank++) {
      assertThat(reader.hasChannel(rank, 4)).isEqualTo(rank % 2 == 1);
      assertThat(reader.channelCount(rank)).isEqualTo(rank == 4 ? ranks / 2 : 0);
      assertThat(reader.isOpen(rank) || reader.hasLeft(rank, 1)).isFalse();
    }
  }

  @Test
  void openingTwiceStaysInOneSession() throws IOException {
    ControlFile control = ControlFile.create(directory, 1, 4096, arena);
    control.markOpen(0);
    control.markOpen(0);
    control.markFinished(0, 1);
    assertThat(control.isOpen(0)).isFalse();
    control.markOpen(0);
    assertThat(control.isOpen(0)).isTrue();
  }

  @Test
  void refusesAFileOfAnotherJobVersionOrKind() throws IOException {
    try (Arena launcher = Arena.ofShared()) {
      ControlFile.create(directory, 2, 4096, launcher);
    }
    assertRefused("is for 2 ranks, not 3");
    overwrite(4, 9);
    assertRefused("has version 9, not 3");
    overwrite(0, 0);
    assertRefused("is not a control file");
  }

  private void overwrite(int offset, int value) throws IOException {
    Path file = directory.resolve("control");
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
    Files.write(file, bytes.putInt(offset, value).array());
  }

  private void assertRefused(String reason) {
    try (Arena rank = Arena.ofShared()) {
      assertThatIOException()
          .isThrownBy(() -> ControlFile.open(directory, 3, rank))
          .withMessageContaining(reason);
    }
  }
}
