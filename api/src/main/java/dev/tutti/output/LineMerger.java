package dev.tutti.output;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Merges the output of a job's ranks, line by line. Every transport's output goes through one.
 *
 * <p>An unfinished line is written only if it is rank 0's, which may be a prompt, or a progress
 * bar, or too long to keep. It is then open, and other ranks' lines wait in memory until it ends;
 * making the ranks themselves wait could deadlock the job. A progress bar may never end, so whole
 * lines do not wait for one. Lines also wait for an open line on the other stream, because standard
 * output and error are often one file.
 */
public final class LineMerger implements AutoCloseable {
  /** Stands for the rank of text that no one rank wrote. It is shown as promptly as rank 0's. */
  public static final int NO_RANK = -1;

  private static final long MAX_LIMIT_BYTES = 1 << 29;

  /** What the heap spends on an entry of {@link #waiting} beside its text. */
  private static final int ENTRY_BYTES = 48;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Lines(LineBuffer source, byte[] bytes) {}

  private final Destination out;
  private final Destination err;
  private final Duration delay;
  private final long limitBytes;

  private final Queue<Lines> waiting = new ArrayDeque<>();
  private final Set<LineBuffer> holding = new LinkedHashSet<>();
  private final SequencedSet<LineBuffer> open = new LinkedHashSet<>();
  private long keptBytes;
  private volatile boolean closed;

  /**
   * Makes a merger that shows prompts and progress bars after a delay, in which most lines end.
   * With no delay, the output depends only on the order of the writes.
   */
  public LineMerger(OutputStream out, OutputStream err, Duration delay) {
    this(out, err, delay, Math.min(Runtime.getRuntime().maxMemory() / 16, MAX_LIMIT_BYTES));
  }

  LineMerger(OutputStream out, OutputStream err, Duration delay, long limitBytes) {
    this.out = new Destination(out);
    this.err = new Destination(err);
    this.delay = delay;
    this.limitBytes = limitBytes;
    if (delay.isPositive()) {
      Thread.ofPlatform().daemon().name("tutti-prompts").start(this::showUntilClosed);
    }
  }

  /** A rank's standard output. Closing it says that an unfinished line will never end. */
  public OutputStream newOutput(int rank, boolean labelled) {
    return newStream(rank, labelled, out);
  }

  /** Likewise, a rank's standard error. */
  public OutputStream newError(int rank, boolean labelled) {
    return newStream(rank, labelled, err);
  }

  /** Present once output could not be written, as when its reader has gone. */
  public Optional<IOException> error() {
    return out.error().or(err::error);
  }

  /** Passes on all that is held, and whatever is written later at once. */
  @Override
  public synchronized void close() {
    closed = true;
    abandonOpenLines();
    holding.stream().sorted(Comparator.comparingInt(s -> s.rank)).toList().forEach(this::writeHeld);
  }

  private OutputStream newStream(int rank, boolean labelled, Destination destination) {
    String label = labelled && rank != NO_RANK ? "[" + rank + "] " : "";
    LineBuffer source = new LineBuffer(rank, destination, label);
    return new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        accept(source, bytes, offset, length);
      }

      @Override
      public void close() {
        end(source);
      }
    };
  }

  private synchronized void accept(LineBuffer source, byte[] bytes, int offset, int length) {
    byte[] lines = source.append(bytes, offset, offset + length);
    keptBytes += length - lines.length;
    if (source.length() > 0) {
      holding.add(source);
    } else {
      holding.remove(source);
    }
    if (lines.length > 0 && !mayWrite(source)) {
      waiting.add(new Lines(source, lines));
      keptBytes += lines.length + ENTRY_BYTES;
    } else if (lines.length > 0) {
      source.destination.write(source, lines);
      open.remove(source);
    }
    if (closed || open.contains(source)) {
      writeHeld(source);
    }
    if (keptBytes > limitBytes || mayEndTheWait()) {
      abandonOpenLines();
    }
    if (keptBytes > limitBytes) {
      openLine(Collections.max(holding, Comparator.comparingInt(LineBuffer::length)));
    }
    if (delay.isZero()) {
      showUnfinished();
    }
  }

  private synchronized void end(LineBuffer source) {
    source.end();
    open.remove(source);
    if (mayEndTheWait()) {
      abandonOpenLines();
    }
  }

  /** All open lines are one rank's. */
  private boolean mayWrite(LineBuffer source) {
    return open.isEmpty() || open.getFirst().rank == source.rank;
  }

  private boolean mayEndTheWait() {
    return !waiting.isEmpty() && open.stream().allMatch(LineBuffer::isRedrawn);
  }

  private void showUntilClosed() {
    while (!closed) {
      LockSupport.parkNanos(delay.toNanos());
      Thread.interrupted(); // A program may interrupt threads that are not its own.
      showUnfinished();
    }
  }

  private synchronized void showUnfinished() {
    for (LineBuffer source : List.copyOf(holding)) {
      if (source.isAwaited() && mayWrite(source) && source.heldNanos() >= delay.toNanos()) {
        openLine(source);
      }
    }
  }

  private void openLine(LineBuffer source) {
    open.add(source);
    writeHeld(source);
  }

  private void abandonOpenLines() {
    open.clear();
    for (Lines lines = waiting.poll(); lines != null; lines = waiting.poll()) {
      keptBytes -= lines.bytes().length + ENTRY_BYTES;
      lines.source().destination.write(lines.source(), lines.bytes());
    }
  }

  private void writeHeld(LineBuffer source) {
    holding.remove(source);
    keptBytes -= source.length();
    source.destination.write(source, source.take());
  }
}
