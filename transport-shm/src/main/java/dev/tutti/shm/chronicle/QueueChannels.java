package dev.tutti.shm.chronicle;

import static dev.tutti.sharedmemory.channel.SharedFiles.PAGE_BYTES;

import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.channel.Uninterrupted;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** One Chronicle Queue for each channel. This class itself loads nothing of Chronicle. */
public final class QueueChannels implements Channels {
  /** The writer's file, and the one before it. */
  static final int WINDOW_FILES = 2;

  /** Chronicle's metadata and the acknowledgement. */
  private static final int FIXED_BYTES = 2 * PAGE_BYTES;

  /** Every operating system can map a multiple of this. */
  private static final int FILE_STEP_BYTES = 64 * 1024;

  private static final int LARGEST_FILE_BYTES = 4 * 1024 * 1024;
  private static final int LONGEST_PAYLOAD_BYTES = 32 * 1024;

  /** What a queue can take when its window is full. */
  public static final ChannelSizes SIZES =
      new ChannelSizes(
          FIXED_BYTES + WINDOW_FILES * FILE_STEP_BYTES,
          FIXED_BYTES + WINDOW_FILES * LARGEST_FILE_BYTES,
          WINDOW_FILES * FILE_STEP_BYTES);

  private final Path directory;
  private final int fileBytes;
  private final Arena arena;

  /** Queues of one of the {@link #SIZES}. The arena maps their acknowledgements. */
  public QueueChannels(Path directory, int channelBytes, Arena arena) {
    this.directory = directory;
    this.fileBytes = (channelBytes - FIXED_BYTES) / WINDOW_FILES;
    this.arena = arena;
  }

  @Override
  public int maxPayloadBytes() {
    // With less than a quarter, four frames and their headers fill a file.
    return Math.min(LONGEST_PAYLOAD_BYTES, fileBytes / 4 - 1024);
  }

  @Override
  public FrameWriter create(int source, int destination) throws IOException {
    return Uninterrupted.call(() -> {
      QueueFolder folder = folder(source, destination);
      folder.create();
      return new QueueWriter(folder, folder.mapAcknowledgement(arena));
    });
  }

  @Override
  public FrameReader open(int source, int destination) throws IOException {
    return Uninterrupted.call(() -> {
      QueueFolder folder = folder(source, destination);
      return new QueueReader(folder, folder.mapAcknowledgement(arena));
    });
  }

  private QueueFolder folder(int source, int destination) {
    return new QueueFolder(directory.resolve("queue-" + source + "-" + destination), fileBytes);
  }
}
