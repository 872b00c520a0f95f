package dev.tutti.shm;

import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.TransportLauncher;
import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.control.Budget;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.spi.KnownSettings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The launcher's side of a job: it makes the control file, and tells the ranks who has exited. */
public final class ChannelLaunch implements Launch {

  private final List<String> jvmOptions;
  private final Arena arena = Arena.ofShared();
  private final ControlFile control;

  /**
   * Sizes the job's channels from its budget and the free space.
   *
   * @param hasHeap whether the ranks may share memory beside the channels
   */
  public ChannelLaunch(Job job, ChannelSizes sizes, boolean hasHeap, List<String> jvmOptions)
      throws IOException {
    if (job.ranks() > TransportLauncher.MOST_RANKS_PER_MACHINE) {
      throw new LaunchException(
          "%d ranks are above the limit of %d on one machine; -t sim and -t mpi take more"
              .formatted(job.ranks(), TransportLauncher.MOST_RANKS_PER_MACHINE));
    }
    Path directory = job.directory();
    FileStore store = Files.getFileStore(directory);
    long freeBytes = store.getUsableSpace();
    Budget budget = new Budget(sizes, job.ranks());
    boolean isInMemory = store.type().equals("tmpfs");
    int channelBytes;
    long heapBytes;
    try {
      channelBytes =
          budget.channelBytes(
              setting(job, Budget.SETTING), freeBytes, directory.resolve("..").normalize());
      heapBytes =
          budget.heapBytes(setting(job, Budget.HEAP_SETTING), channelBytes, freeBytes, isInMemory);
    } catch (IllegalArgumentException refused) {
      throw new LaunchException(String.valueOf(refused.getMessage()), refused);
    }
    boolean isCrowded = job.ranks() > cores(setting(job, Budget.CORES_SETTING));
    this.jvmOptions = List.copyOf(jvmOptions);
    control = ControlFile.create(directory, job.ranks(), channelBytes, arena);
    if (hasHeap && job.ranks() > 1) {
      control.grantHeap(heapBytes);
    }
    if (isCrowded) {
      control.markCrowded();
    }
  }

  private static long cores(@Nullable String setting) {
    return KnownSettings.number(Budget.CORES_SETTING, setting)
        .orElse(Runtime.getRuntime().availableProcessors());
  }

  private static @Nullable String setting(Job job, String name) {
    return job.settings().getOrDefault(name, System.getProperty(name));
  }

  @Override
  public List<String> jvmOptions() {
    return jvmOptions;
  }

  @Override
  public Optional<String> exited(int rank, int status) {
    // The peers are not told of a failure: they are about to be ended, and would only add noise.
    if (control.isOpen(rank)) {
      return Optional.of(
          "rank %d exited with status %d before it had closed its communicator"
              .formatted(rank, status));
    }
    control.markExited(rank);
    return Optional.empty();
  }

  @Override
  public void close() {
    arena.close();
  }
}
