package dev.tutti.sharedmemory.ring;

import static dev.tutti.sharedmemory.channel.SharedFiles.PAGE_BYTES;

import dev.tutti.engine.spi.Copier;
import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.channel.RegionFiles;
import dev.tutti.sharedmemory.channel.Regions;
import dev.tutti.sharedmemory.copy.FragmentCopier;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** One ring for each channel, in a region that its source makes and numbers by its destination. */
public final class RingChannels implements Channels {
  /** The largest ring holds 16 fragments. More would only push them out of the cache. */
  public static final ChannelSizes SIZES = new ChannelSizes(PAGE_BYTES, 548 * 1024, PAGE_BYTES);

  private final Regions regions;
  private final int channelBytes;
  private final Arena arena;
  private final RingLayout layout;

  /** Keeps each ring in a file of a job's directory. */
  public RingChannels(Path directory, int channelBytes, Arena arena) {
    this(new RegionFiles(directory, "ring"), channelBytes, arena);
  }

  /** Rings of one of the {@link #SIZES}, which stay mapped until the arena closes. */
  public RingChannels(Regions regions, int channelBytes, Arena arena) {
    this.regions = regions;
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
    return new RingWriter(layout, regions.create(source, destination, channelBytes, arena));
  }

  @Override
  public Copier newCopier() {
    return FragmentCopier.create();
  }

  @Override
  public FrameReader open(int source, int destination) throws IOException {
    return new RingReader(layout, regions.open(source, destination, arena));
  }
}
