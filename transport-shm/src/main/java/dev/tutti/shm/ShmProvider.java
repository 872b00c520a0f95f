package dev.tutti.shm;

import dev.tutti.TransportInfo;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.ring.RingChannels;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** Transport {@code shm}: processes on one machine, over mapped rings. */
public final class ShmProvider extends ChannelProvider {
  static final String NAME = "shm";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  TransportInfo info() throws IOException {
    return new TransportInfo(NAME, "Tutti", versionIn("META-INF/tutti-transport-shm.properties"));
  }

  @Override
  Channels channels(Path directory, int channelBytes, Arena arena) {
    return new RingChannels(directory, channelBytes, arena);
  }
}
