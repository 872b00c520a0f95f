package dev.tutti.launcher;

import dev.tutti.spi.Unstable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A transport's side of one job. One thread calls all its methods. */
@Unstable
public interface Launch extends AutoCloseable {
  /** The JVM options that the transport needs. The user's own come later, and so win. */
  default List<String> jvmOptions() {
    return List.of();
  }

  /** The processes to start: by default, one JVM per rank. The first gets standard input. */
  default List<Command> commands(Job job) {
    return IntStream.range(0, job.ranks())
        .mapToObj(rank -> Command.ofRank(rank, job.rankCommand(rank, jvmOptions())))
        .toList();
  }

  /**
   * Where the job's input goes, if not straight to the first process. The function takes that
   * process's standard input, runs on a thread of its own, and may wait.
   */
  default Optional<UnaryOperator<OutputStream>> inputRoute() {
    return Optional.empty();
  }

  /**
   * Called when a rank's process has ended, unless the job has failed already.
   *
   * @return why the exit is a failure even if the status is 0, as a line that names the rank
   */
  default Optional<String> exited(int rank, int status) {
    return Optional.empty();
  }

  /** Whether a process of all ranks may exit as if by the signal that ended one of those. */
  default boolean relaysStatus() {
    return false;
  }

  /**
   * Whether the processes end by themselves if the launcher is killed, as those of {@link
   * Job#javaCommand} do. Others then get the {@link #stopSignal}, on a system with {@code /bin/sh}.
   */
  default boolean watchesLauncher() {
    return true;
  }

  /** The signal to the processes that starts the {@linkplain JobSpec#grace grace period}. */
  default String graceSignal() {
    return "TERM";
  }

  /** Whether all ranks have run their shutdown hooks, although their processes live on. */
  default boolean haveHooksRun() {
    return false;
  }

  /** The signal that asks a process to end the job at once, within {@link Command#grace}. */
  default String stopSignal() {
    return "TERM";
  }

  /** Called when all processes have ended, before the job directory is removed. */
  @Override
  default void close() throws IOException {}
}
