package dev.tutti.sharedmemory.ring;

import static dev.tutti.sharedmemory.channel.SharedFiles.PAGE_BYTES;

import dev.tutti.engine.spi.Copier;
import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.channel.SharedFiles;
import dev.tutti.sharedmemory.copy.FragmentCopier;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** One ring file for each channel. */
public final class RingChannels implements Channels {
  /** The largest ring holds 16 fragments. More would only push them out of the cache. */
  public static final ChannelSizes SIZES = new ChannelSizes(PAGE_BYTES, 548 * 1024, PAGE_BYTES);

  private final Path directory;
  private final int channelBytes;
  private final Arena arena;
  private final RingLayout layout;

  /** Rings of one of the {@link #SIZES}, which stay mapped until the arena closes. */
  public RingChannels(Path directory, int channelBytes, Arena arena) {
    this.directory = directory;
    this.channelBytes = channelBytes;
    this.arena = arena;
    this.layout = new RingLayout(channelBytes);
  }

  @Override
  public int maxPayloadBytes() {
    return layout.maxPayloadBytes;
  }

  @Override
  public FrameWriter create(int source, int destination) throws IOException {
    Path file = file(source, destination);
    SharedFiles.reserve(file, channelBytes);
    return new RingWriter(layout, SharedFiles.map(file, arena));
  }

  @Override
  public Copier newCopier() {
    return FragmentCopier.create();
  }

  @Override
  public FrameReader open(int source, int destination) throws IOException {
    return new RingReader(layout, SharedFiles.map(file(source, destination), arena));
  }

  private Path file(int source, int destination) {
    return directory.resolve("ring-" + source + "-" + destination);
  }
}
