package dev.tutti.shm;

import dev.tutti.TransportInfo;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.shm.chronicle.QueueChannels;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;

/** Transport {@code chronicle}: processes on one machine, over Chronicle Queue. */
public final class ChronicleProvider extends ChannelProvider {
  static final String NAME = "chronicle";

  private static final String BUILDER =
      "net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  TransportInfo info() throws IOException {
    String version = versionIn("META-INF/maven/net.openhft/chronicle-queue/pom.properties");
    return new TransportInfo(NAME, "Chronicle Software", version);
  }

  @Override
  Channels channels(Path directory, int channelBytes, Arena arena) throws IOException {
    try {
      // Now all ranks start Chronicle at once. On first use, each would wait for the one before.
      Class.forName(BUILDER);
    } catch (ClassNotFoundException missing) {
      throw new IOException("add net.openhft:chronicle-queue to the class path", missing);
    }
    return new QueueChannels(directory, channelBytes, arena);
  }
}
