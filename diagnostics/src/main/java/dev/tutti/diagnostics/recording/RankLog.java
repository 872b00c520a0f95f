package dev.tutti.diagnostics.recording;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryWriter;
import dev.tutti.diagnostics.journal.NewJournal;
import dev.tutti.engine.call.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rank's file and clock. A journal with a gap would mislead, so a failed write ends the job. */
final class RankLog {
  private static final long LONGEST_UNWRITTEN_MILLIS = 100;

  private final Path folder;
  private final Backend world;
  private final EntryWriter entries;
  private final long startNanos = System.nanoTime();
  private boolean isOver;

  // Polls that are only counted so far.
  private volatile long repeats;
  private long lastRepeatNanos;
  private boolean hasFlusher;
  private @Nullable Throwable flusherFailure;

  private RankLog(Path folder, Backend world, EntryWriter entries) {
    this.folder = folder;
    this.world = world;
    this.entries = entries;
  }

  static RankLog start(Path folder, long jobId, Backend world) {

    String host = world.hostName();
    try {
      EntryWriter entries = new EntryWriter(NewJournal.createRankFile(folder, world.rank()));
      Instant now = Instant.now();
      RankLog log = new RankLog(folder, world, entries);
      long epochNanos = ChronoUnit.NANOS.between(Instant.EPOCH, now);
      log.write(
          new Entry.Rank(jobId, world.rank(), epochNanos, host, world.transport()), List.of());
      return log;
    } catch (IOException e) {
      throw endJob(folder, world, e);
    }
  }

  long nanos() {
    return System.nanoTime() - startNanos;
  }

  synchronized void write(Entry entry, List<Span> data) {
    requireNoFlusherFailure();
    try {
      appendRepeats();
      append(entry, data);
    } catch (IOException | RuntimeException | Error e) {
      throw endJob(folder, world, e);
    }
  }

  /** Counts the last call once more. The count is written soon, whatever the program does next. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only reads go without the lock.
  synchronized void repeat() {
    requireNoFlusherFailure();
    repeats++;
    lastRepeatNanos = nanos();
    if (!hasFlusher) {
      hasFlusher = true;
      Thread.ofPlatform()
          .daemon()
          .inheritInheritableThreadLocals(false)
          .name("tutti-journal")
          .start(this::keepFlushing);
    }
  }

  /** For other threads, which may not end the job: the rank's next call does, if this fails. */
  void flushRepeats() {
    if (repeats == 0) {
      return; // A rank that is ending its job for a failed write keeps the lock.
    }
    synchronized (this) {
      try {
        appendRepeats();
        if (!isOver) {
          entries.flush();
        }
      } catch (IOException | RuntimeException | Error e) {
        isOver = true;
        flusherFailure = e;
      }
    }
  }

  synchronized void flush() {
    try {
      if (!isOver) {
        entries.flush();
      }
    } catch (IOException e) {
      isOver = true;
      throw endJob(folder, world, e);
    }
  }

  synchronized void close() {
    flushRepeats();
    requireNoFlusherFailure();
    flush();
    isOver = true;
    try {
      entries.close();
    } catch (IOException e) {
      throw endJob(folder, world, e);
    }
  }

  private synchronized void keepFlushing() {
    while (!isOver) {
      try {
        wait(LONGEST_UNWRITTEN_MILLIS);
      } catch (InterruptedException e) {
        // The program may interrupt threads that are not its own.
      }
      flushRepeats();
    }
  }

  private void appendRepeats() throws IOException {
    long count = repeats;
    if (count > 0) {
      repeats = 0;
      append(new Entry.Repeated(lastRepeatNanos, count), List.of());
    }
  }

  private void append(Entry entry, List<Span> data) throws IOException {
    if (!isOver) {
      // Whatever interrupts a record, nothing may follow its remains.
      isOver = true;
      entries.write(entry, data);
      isOver = false;
    }
  }

  private void requireNoFlusherFailure() {
    Throwable failure = flusherFailure;
    if (failure != null) {
      flusherFailure = null;
      throw endJob(folder, world, failure);
    }
  }

  private static RuntimeException endJob(Path folder, Backend world, Throwable cause) {
    String problem =
        ("journal on rank %d: cannot write to %s: %s. What is written can be replayed;"
                + " for a whole record, free some space or give --journal another folder")
            .formatted(world.rank(), folder, cause);
    return world.fail(new TuttiException(TuttiException.Kind.TRANSPORT, problem, cause));
  }
}
