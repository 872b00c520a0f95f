package dev.tutti.launcher;

import dev.tutti.TuttiException;
import dev.tutti.launcher.files.FailureFile;
import dev.tutti.launcher.files.RankProperties;
import dev.tutti.process.MissingDialect;
import dev.tutti.spi.Unstable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A rank process's view of the job that a launcher started it for. */
@Unstable
public final class LaunchedRank {
  private static final int RESERVE_BYTES = 1 << 20;
  private static final long HEAD_START_NANOS = 1_000_000_000;
  private static final long FLUSH_MILLIS = 1000;
  private static final Optional<LaunchedRank> THIS_PROCESS = fromProperties();

  private final int rank;
  private final int size;
  private final Path directory;
  private final FailureFile failureFile;
  private volatile Runnable lastWrite = () -> {};

  @SuppressWarnings("UnusedVariable") // Dropped to make room for a report when the heap is full.
  private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

  private LaunchedRank(int rank, int size, Path directory) {
    this.rank = rank;
    this.size = size;
    this.directory = directory;
    this.failureFile = new FailureFile(directory);
  }

  /** This process's rank, or empty if no launcher started it as one. */
  public static Optional<LaunchedRank> ofThisProcess() {
    return THIS_PROCESS;
  }

  /** This rank. */
  public int rank() {
    return rank;
  }

  /** The number of ranks in the job. */
  public int size() {
    return size;
  }

  /** The job's {@linkplain Job#directory directory}. */
  public Path directory() {
    return directory;
  }

  /** Names what another thread writes out, briefly, before a failure halts this process. */
  public void beforeHalt(Runnable lastWrite) {
    this.lastWrite = lastWrite;
  }

  /**
   * Ends the job, and halts this process without running shutdown hooks. If this is the job's first
   * failure, the launcher prints the report and exits with the status.
   *
   * @param status from 1 to 255
   * @param report a line that names the rank and the cause, and any further lines
   * @return never; the type lets a caller write {@code throw rank.fail(...)}
   */
  public synchronized RuntimeException fail(int status, String report) {
    reserve = null;
    try {
      if (failureFile.claim(rank)) {
        failureFile.write(status, report);
      }
    } catch (Throwable unrecorded) {
      System.err.println(report);
    } finally {
      halt();
    }
    return new IllegalStateException("rank " + rank + " outlived its halt");
  }

  /** Ends the job because the program threw. */
  synchronized void fail(Throwable cause) {
    reserve = null;
    try {
      if (cause instanceof TuttiException e && e.kind() == TuttiException.Kind.PEER_FINISHED) {
        // An exception in a try-with-resources block closes the peer's communicator before it is
        // recorded. That exception, if there is one, is the real cause.
        giveHeadStart();
      }
      // Describing takes a while, in which peers may fail for want of this rank.
      if (failureFile.claim(rank)) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        String[] lines = trace.toString().stripTrailing().split("(?=\\R)", 2);
        lines[0] += MissingDialect.suffix(cause);
        failureFile.write(1, "rank " + rank + " failed: " + String.join("", lines));
      }
    } catch (Throwable unrecorded) {
      System.err.println("rank " + rank + " failed: " + cause);
    } finally {
      halt();
    }
  }

  private static void giveHeadStart() {
    long end = System.nanoTime() + HEAD_START_NANOS;
    for (long left = HEAD_START_NANOS; left > 0; left = end - System.nanoTime()) {
      Thread.interrupted(); // It would end every park at once.
      LockSupport.parkNanos(left);
    }
  }

  private void halt() {
    try {
      Descendants.kill();
      // On another thread, because a stream may be locked or its reader stalled.
      Thread.ofPlatform().daemon().start(this::flush).join(FLUSH_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private void flush() {
    lastWrite.run();
    System.out.flush();
    System.err.flush();
  }

  private static Optional<LaunchedRank> fromProperties() {
    Integer rank = Integer.getInteger(RankProperties.RANK);
    Integer size = Integer.getInteger(RankProperties.SIZE);
    String directory = System.getProperty(RankProperties.DIRECTORY);
    return rank == null || size == null || directory == null
        ? Optional.empty()
        : Optional.of(new LaunchedRank(rank, size, Path.of(directory)));
  }
}
