package dev.tutti.sharedmemory.channel;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Channels in a temporary directory, all closed and removed with it. */
public final class ChannelFixture implements Channels, AutoCloseable {
  /** The constructor of a kind of channels. */
  public interface Kind {
    Channels in(Path directory, int channelBytes, Arena arena);
  }

  public final Path directory = Files.createTempDirectory("tutti-channels");
  public final Arena arena = Arena.ofShared();

  private final Channels channels;
  private final List<Object> ends = new ArrayList<>();

  public ChannelFixture(Kind kind, int channelBytes) throws IOException {
    channels = kind.in(directory, channelBytes, arena);
  }

  @Override
  public int maxPayloadBytes() {
    return channels.maxPayloadBytes();
  }

  @Override
  public FrameWriter create(int source, int destination) throws IOException {
    return keep(channels.create(source, destination));
  }

  @Override
  public FrameReader open(int source, int destination) throws IOException {
    return keep(channels.open(source, destination));
  }

  private <T> T keep(T end) {
    ends.add(end);
    return end;
  }

  @Override
  public void close() throws Exception {
    for (Object end : ends) {
      if (end instanceof AutoCloseable closeable) {
        closeable.close();
      }
    }
    arena.close();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
