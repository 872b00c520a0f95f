package dev.tutti.toolkit.tasks;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Spliterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a stream of tasks a bounded way ahead, and gives their futures in order as they end. */
final class TaskWindow<T, R> implements Spliterator<TaskFuture<R>> {
  // Generous, so that the other ranks go on while the oldest task takes long.
  private static final long MOST_BYTES = 32 << 20;

  /** About what rank 0 keeps for a task besides its bytes. */
  private static final int FUTURE_BYTES = 128;

  /** Enough to keep every rank busy, however large they are. */
  private static final int LEAST_TASKS_PER_RANK = 2;

  interface Submitter<T, R> {
    TaskFuture<R> submit(T task, long index);
  }

  private final Spliterator<T> source;
  private final Submitter<T, R> submitter;
  private final long length;
  private final int leastTasks;
  private final Dispatcher dispatcher;
  private final ProgressCount progress;
  private final Deque<TaskFuture<R>> window = new ArrayDeque<>();
  private long read;
  private boolean isExhausted;

  // What the window holds.
  private long inputBytes;
  private long resultBytes;
  private int results;

  TaskWindow(
      Spliterator<T> source,
      Submitter<T, R> submitter,
      int ranks,
      Dispatcher dispatcher,
      ProgressCount progress) {
    this.source = source;
    this.submitter = submitter;
    this.length = source.getExactSizeIfKnown();
    this.leastTasks = LEAST_TASKS_PER_RANK * ranks;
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
    do {
      while (!isExhausted && wantsMore()) {
        if (!source.tryAdvance(this::submit)) {
          stopReading();
        }
      }
      if (window.isEmpty()) {
        return false;
      }
    } while (!step(action));
    return true;
  }

  /** Lets the source push its tasks, as only then does {@code flatMap} stay lazy. */
  @Override
  public void forEachRemaining(Consumer<? super TaskFuture<R>> action) {
    if (!isExhausted) {
      source.forEachRemaining(task -> {
        submit(task);
        while (!wantsMore()) {
          var _ = step(action);
        }
      });
      stopReading();
    }
    while (!window.isEmpty()) {
      var _ = step(action);
    }
  }

  /** After a failure, nothing more of the stream is run. */
  R resultOrEnd(TaskFuture<R> future) {
    if (future.task.hasFailed) {
      end();
    }
    return future.join();
  }

  /** Drops the tasks that no rank has been given. */
  void end() {
    stopReading();
    window.forEach(later -> dispatcher.cancel(later.task));
    window.clear();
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

  /** Gives the oldest task if it has ended, and says so. Otherwise it advances the pool. */
  private boolean step(Consumer<? super TaskFuture<R>> action) {
    Task oldest = window.element().task;
    if (oldest.isDone()) {
      inputBytes -= oldest.inputBytes + FUTURE_BYTES;
      resultBytes -= oldest.bytes.length;
      results--;
      action.accept(window.remove());
      return true;
    }
    if (resultBytes > MOST_BYTES && results >= leastTasks) {
      dispatcher.finishAlone(oldest);
    } else {
      dispatcher.advanceOrWait();
    }
    return false;
  }

  private boolean wantsMore() {
    return window.isEmpty()
        || (dispatcher.wantsMore() && (window.size() < leastTasks || inputBytes < MOST_BYTES));
  }

  private void submit(T input) {
    window.add(submitter.submit(input, read));
    read++;
    Task task = window.getLast().task;
    inputBytes += task.inputBytes + FUTURE_BYTES;
    task.whenEnded =
        () -> {
          resultBytes += task.bytes.length;
          results++;
        };
    progress.expect(length < 0 ? 0 : -1); // It was counted with the length, and now again.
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
