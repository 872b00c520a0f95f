package dev.tutti.shm;

import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.engine.spi.Group;
import dev.tutti.launcher.LaunchedRank;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.RegionFiles;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.heap.SharedHeap;
import dev.tutti.sharedmemory.protocol.ChannelTransport;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Joins a launched process to its job on first use, and keeps it joined until it exits. */
abstract class ChannelProvider implements Provider {
  private @Nullable RankEngine engine;

  abstract TransportInfo info() throws IOException;

  abstract Channels channels(Path directory, int channelBytes, Arena arena) throws IOException;

  @Override
  public synchronized Session open() {
    if (engine == null) {
      ChannelTransport transport = connect(launchedRank());
      engine = RankEngine.ofProcess(transport.connection());
      transport.enableWaking();
    }
    return engine.openSession();
  }

  private LaunchedRank launchedRank() {
    Optional<LaunchedRank> rank = LaunchedRank.ofThisProcess();
    if (rank.isEmpty()) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "Tutti.open: transport %s needs its launcher; start the program with 'tutti run -t %s'"
              .formatted(name(), name()));
    }
    return rank.get();
  }

  private ChannelTransport connect(LaunchedRank rank) {
    try {
      ControlFile control = ControlFile.open(rank.directory(), rank.size(), Arena.global());
      Group all = Group.world(0, rank.size());
      return new ChannelTransport(
          rank.rank(),
          all,
          info(),
          control,
          channels(rank.directory(), control.channelBytes(), Arena.global()),
          new SharedHeap(rank.rank(), all, new RegionFiles(rank.directory(), "heap"), control),
          failure -> rank.fail(failure.status(), failure.report()));
    } catch (IOException cause) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "Tutti.open on rank %d, transport %s: %s"
              .formatted(rank.rank(), name(), cause.getMessage()),
          cause);
    }
  }

  /** The version that Maven recorded in a resource. */
  static String versionIn(String resource) throws IOException {
    Properties properties = new Properties();
    try (InputStream in = ChannelProvider.class.getClassLoader().getResourceAsStream(resource)) {
      if (in != null) {
        properties.load(in);
      }
    }
    return properties.getProperty("version", "unknown");
  }
}
