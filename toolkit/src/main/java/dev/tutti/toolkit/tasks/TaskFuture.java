package dev.tutti.toolkit.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.Codec;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A task as the program sees it. Asking about it is what advances the pool. */
final class TaskFuture<R> implements Future<R> {
  private static final long PAUSE_NANOS = 50_000;

  final Task task;
  private final long index;
  private final Call call;
  private final Codec<R> codec;
  private final Dispatcher dispatcher;
  private @Nullable R result;
  private boolean isFailureSeen;

  TaskFuture(Task task, long index, Call call, Codec<R> codec, Dispatcher dispatcher) {
    this.task = task;
    this.index = index;
    this.call = call;
    this.codec = codec;
    this.dispatcher = dispatcher;
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return dispatcher.cancel(task);
  }

  @Override
  public boolean isCancelled() {
    return task.stage == Task.Stage.CANCELLED;
  }

  @Override
  public boolean isDone() {
    if (!task.isDone()) {
      dispatcher.advance(false);
    }
    return task.isDone();
  }

  @Override
  public R get() throws ExecutionException {
    try {
      return join();
    } catch (TaskException e) {
      throw new ExecutionException(e);
    }
  }

  @Override
  public R get(long timeout, TimeUnit unit) throws ExecutionException, TimeoutException {
    double end = call.comm().time() + unit.toNanos(timeout) / 1e9;
    while (!task.isDone()) {
      boolean hasAdvanced = dispatcher.advance(false);
      if (!task.isDone() && call.comm().time() >= end) {
        throw new TimeoutException(
            "task %d has not ended in %d %s".formatted(index, timeout, unit));
      }
      if (!hasAdvanced) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    return get();
  }

  /** Like {@link #get()}, but throws the {@link TaskException} itself. */
  R join() {
    dispatcher.await(task);
    if (isCancelled()) {
      throw new CancellationException("task " + index + " was cancelled");
    }
    if (task.hasFailed) {
      isFailureSeen = true;
      throw new TaskException(
          new Messages.Failure(index, task.rank, new String(task.bytes, UTF_8)));
    }
    if (result == null) {
      result = Values.decode(call, codec, task.bytes, "a task's result");
    }
    return result;
  }

  /** Whether nothing is left to do or to tell. */
  boolean isSettled() {
    return task.isDone() && (!task.hasFailed || isFailureSeen);
  }
}
