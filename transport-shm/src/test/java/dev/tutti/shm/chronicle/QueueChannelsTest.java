package dev.tutti.shm.chronicle;

import static dev.tutti.sharedmemory.channel.NumberedFrames.tryRead;
import static dev.tutti.sharedmemory.channel.NumberedFrames.tryWrite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.sharedmemory.channel.ChannelContract;
import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.protocol.RandomTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

@Tag("extended")
class QueueChannelsTest extends ChannelContract {
  private static final int LEAST_BYTES = QueueChannels.SIZES.leastBytes();

  QueueChannelsTest() {
    super(QueueChannels::new, QueueChannels.SIZES);
  }

  @Example
  void rollsOnCountBeforeTheIndexIsFull() throws Exception {
    try (var channels = new ChannelFixture(QueueChannels::new, QueueChannels.SIZES.mostBytes())) {
      FrameWriter writer = channels.create(0, 1);
      int frames = 0;
      while (tryWrite(writer, frames, 0)) {
        frames++;
      }
      assertThat(frames).isEqualTo(QueueChannels.WINDOW_FILES * QueueFolder.MAX_FRAMES_PER_FILE);
      FrameReader reader = channels.open(0, 1);
      for (int n = 0; n < frames; n++) {
        assertThat(tryRead(reader, n, 0)).isTrue();
      }
    }
  }

  @Example
  void chronicleWritesOnlyToReservedSpace() throws Exception {
    try (var channels = new ChannelFixture(QueueChannels::new, LEAST_BYTES)) {
      FrameWriter writer = channels.create(0, 1);
      int frames = 0;
      while (tryWrite(writer, frames, frames % 50)) {
        frames++;
      }
      List<Path> files = queueFiles(channels);
      assertThat(files).hasSize(2 + QueueChannels.WINDOW_FILES);
      for (Path file : files) {
        int reservedBytes = file.toString().endsWith(".cq4") ? 64 * 1024 : 4096;
        byte[] content = Files.readAllBytes(file);
        assertThat(content).endsWith(new byte[content.length - reservedBytes + 1]);
      }
    }
  }

  @Example
  void consumedFilesAreDeletedAndUnmapped() throws Exception {
    try (var channels = new ChannelFixture(QueueChannels::new, LEAST_BYTES)) {
      FrameWriter writer = channels.create(0, 1);
      FrameReader reader = channels.open(0, 1);
      for (int n = 0; n < 2000; n++) {
        assertThat(tryWrite(writer, n, 10_000)).isTrue();
        assertThat(tryRead(reader, n, 10_000)).isTrue();
      }
      assertThat(queueFiles(channels)).filteredOn(f -> f.toString().endsWith(".cq4")).hasSize(1);

      Path mappings = Path.of("/proc/self/maps");
      assumeTrue(Files.exists(mappings), "only Linux lists a process's mappings");
      assertThat(Files.readAllLines(mappings))
          .filteredOn(line -> line.contains(channels.directory.toString()))
          .isNotEmpty()
          .noneMatch(line -> line.endsWith("(deleted)"));
    }
  }

  private static List<Path> queueFiles(ChannelFixture channels) throws IOException {
    try (Stream<Path> files = Files.list(channels.directory.resolve("queue-0-1"))) {
      return files.toList();
    }
  }

  @Property(tries = 20)
  void randomTrafficArrivesInOrder(@ForAll long seed) throws Exception {
    RandomTraffic.exchange(QueueChannels::new, QueueChannels.SIZES, new Random(seed));
  }
}
