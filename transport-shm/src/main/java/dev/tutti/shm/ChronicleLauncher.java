package dev.tutti.shm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.TransportLauncher;
import dev.tutti.shm.chronicle.QueueChannels;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Prepares jobs on transport {@code chronicle}. It loads no Chronicle class itself. */
public final class ChronicleLauncher implements TransportLauncher {
  private static final String FLAGS = "chronicle.flags";

  @Override
  public String name() {
    return ChronicleProvider.NAME;
  }

  @Override
  public boolean wantsSharedMemory() {
    return true;
  }

  @Override
  public Launch prepare(Job job) throws IOException {
    return new ChannelLaunch(job, QueueChannels.SIZES, /* hasHeap= */ false, jvmFlags());
  }

  private static List<String> jvmFlags() throws IOException {
    try (InputStream in =
        requireNonNull(ChronicleLauncher.class.getResourceAsStream(FLAGS), FLAGS)) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(s -> s.startsWith("-")).toList();
    }
  }
}
