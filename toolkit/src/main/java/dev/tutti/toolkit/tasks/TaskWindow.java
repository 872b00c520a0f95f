package dev.tutti.toolkit.tasks;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Spliterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a stream of tasks a bounded way ahead, and gives their futures in order as they end. */
final class TaskWindow<R> implements Spliterator<TaskFuture<R>> {
  // Generous, so that the other ranks go on while the oldest task takes long.
  private static final long MOST_BYTES = 32 << 20;

  /** About what rank 0 keeps for a task besides its bytes. */
  private static final int FUTURE_BYTES = 128;

  /** Enough to keep every rank busy, however large they are. */
  private static final int LEAST_TASKS_PER_RANK = 2;

  /** Submits the stream's next task, if there is one. */
  interface Source<R> {
    boolean submitNext(long index, Consumer<TaskFuture<R>> taker);
  }

  private final Source<R> source;
  private final long length;
  private final int ranks;
  private final Dispatcher dispatcher;
  private final ProgressCount progress;
  private final Deque<TaskFuture<R>> window = new ArrayDeque<>();
  private long read;
  private long inputBytes;
  private boolean isExhausted;

  /** The length is negative if it is unknown. */
  TaskWindow(
      Source<R> source, long length, int ranks, Dispatcher dispatcher, ProgressCount progress) {
    this.source = source;
    this.length = length;
    this.ranks = ranks;
    this.dispatcher = dispatcher;
    this.progress = progress;
    if (length < 0) {
      progress.expectUnknown(1);
    } else {
      progress.expect(length);
    }
  }

  @Override
  public boolean tryAdvance(Consumer<? super TaskFuture<R>> action) {
    for (readAhead(); !window.isEmpty(); readAhead()) {
      if (window.element().task.isDone()) {
        TaskFuture<R> oldest = window.remove();
        inputBytes -= oldest.task.inputBytes;
        action.accept(oldest);
        return true;
      }
      dispatcher.advanceOrWait();
    }
    return false;
  }

  /** After a failure, nothing more of the stream is run. */
  R resultOrEnd(TaskFuture<R> future) {
    if (future.task.hasFailed) {
      stopReading();
      window.forEach(later -> dispatcher.cancel(later.task));
      window.clear();
    }
    return future.join();
  }

  @Override
  public @Nullable Spliterator<TaskFuture<R>> trySplit() {
    return null;
  }

  @Override
  public long estimateSize() {
    return Long.MAX_VALUE;
  }

  @Override
  public int characteristics() {
    return ORDERED | NONNULL;
  }

  private void readAhead() {
    while (!isExhausted && (window.isEmpty() || (dispatcher.wantsMore() && hasRoom()))) {
      if (source.submitNext(read, window::add)) {
        read++;
        inputBytes += window.getLast().task.inputBytes;
        progress.expect(length < 0 ? 0 : -1); // It was counted with the length, and now again.
      } else {
        stopReading();
      }
    }
  }

  private boolean hasRoom() {
    double bytes =
        Math.max((double) inputBytes, window.size() * (dispatcher.meanBytes() + FUTURE_BYTES));
    return window.size() < LEAST_TASKS_PER_RANK * ranks || bytes < MOST_BYTES;
  }

  private void stopReading() {
    if (!isExhausted) {
      isExhausted = true;
      if (length < 0) {
        progress.expectUnknown(-1);
      } else {
        progress.expect(read - length);
      }
    }
  }
}
