package dev.tutti.shm;

import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.TransportLauncher;
import dev.tutti.sharedmemory.ring.RingChannels;
import java.io.IOException;
import java.util.List;

/** Prepares jobs on transport {@code shm}. */
public final class ShmLauncher implements TransportLauncher {
  @Override
  public String name() {
    return ShmProvider.NAME;
  }

  @Override
  public boolean wantsSharedMemory() {
    return true;
  }

  @Override
  public Launch prepare(Job job) throws IOException {
    return new ChannelLaunch(job, RingChannels.SIZES, /* hasHeap= */ true, List.of());
  }
}
