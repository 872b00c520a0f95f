package dev.tutti.shm.job;

import dev.tutti.launcher.Job;
import dev.tutti.launcher.Launch;
import dev.tutti.shm.channel.ChannelSizes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The launcher's side of a job: it makes the control file, and tells the ranks who has exited. */
public final class ChannelLaunch implements Launch {
  private final List<String> jvmOptions;
  private final Arena arena = Arena.ofShared();
  private final ControlFile control;

  /** Sizes the job's channels from its budget and the free space. */
  public ChannelLaunch(Job job, ChannelSizes sizes, List<String> jvmOptions) throws IOException {
    Path directory = job.directory();
    int channelBytes =
        new Budget(sizes, job.ranks())
            .channelBytes(
                job.settings().getOrDefault(Budget.SETTING, System.getProperty(Budget.SETTING)),
                Files.getFileStore(directory).getUsableSpace(),
                directory.resolve("..").normalize());
    this.jvmOptions = List.copyOf(jvmOptions);
    this.control = ControlFile.create(directory, job.ranks(), channelBytes, arena);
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
