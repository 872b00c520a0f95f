package dev.tutti.toolkit.tasks;

import dev.tutti.Codec;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * How rank 0 gives tasks to a running {@link TaskPool}. Only the thread that runs the body may use
 * it, its streams and its unfinished futures.
 *
 * <p>The pool has no thread of its own. It advances when that thread submits a task, takes from a
 * stream of results, or asks about a future. The last two may run tasks on it.
 *
 * @param <T> the tasks' type
 * @param <R> the results' type
 */
public final class Tasks<T, R> {
  private final Call call;
  private final Codec<T> taskCodec;
  private final Codec<R> resultCodec;
  private final Dispatcher dispatcher;
  private final ProgressCount progress;
  private final List<TaskFuture<R>> submitted = new ArrayList<>();
  private long submissions;
  private int sizeAtNextSweep = 1;

  Tasks(
      Call call,
      Codec<T> taskCodec,
      Codec<R> resultCodec,
      Dispatcher dispatcher,
      ProgressCount progress) {
    this.call = call;
    this.taskCodec = taskCodec;
    this.resultCodec = resultCodec;
    this.dispatcher = dispatcher;
    this.progress = progress;
  }

  /**
   * Adds one task, which is encoded at once. If it throws, the future's exception has a {@link
   * TaskException} as its cause. It can be cancelled until a rank has been given it.
   */
  public Future<R> submit(T task) {
    TaskFuture<R> future = add(task, submissions);
    submissions++;
    if (submitted.size() >= sizeAtNextSweep) {
      submitted.removeIf(TaskFuture::isSettled);
      sizeAtNextSweep = 2 * submitted.size() + 1;
    }
    submitted.add(future);
    dispatcher.exchange();
    return future;
  }

  /**
   * The results in the order of the tasks. Both streams are lazy, so the tasks may be of any number
   * or endless, and memory stays bounded.
   *
   * <p>The stream throws a {@link TaskException} when it comes to a task that threw, and the tasks
   * that no rank has been given are then dropped. Closing the stream drops them too.
   */
  public Stream<R> map(Stream<? extends T> tasks) {
    TaskWindow<?, R> window = windowOver(tasks);
    return StreamSupport.stream(window, false)
        .map(window::resultOrEnd)
        .onClose(window::end)
        .onClose(tasks::close);
  }

  /** Like {@link #map}, but goes on after a task that threw. Each future is already done. */
  public Stream<Future<R>> mapToFutures(Stream<? extends T> tasks) {
    TaskWindow<?, R> window = windowOver(tasks);
    return StreamSupport.stream(window, false)
        .<Future<R>>map(future -> future)
        .onClose(window::end)
        .onClose(tasks::close);
  }

  /** A failure that nobody has seen must not pass for success. */
  void finish() {
    for (TaskFuture<R> future : submitted) {
      dispatcher.await(future.task);
      if (!future.isSettled()) {
        var _ = future.join();
      }
    }
  }

  private <S extends T> TaskWindow<S, R> windowOver(Stream<S> tasks) {
    Spliterator<S> source = call.present(tasks, "the stream of tasks").sequential().spliterator();
    return new TaskWindow<>(source, this::add, call.comm().size(), dispatcher, progress);
  }

  private TaskFuture<R> add(T task, long index) {
    byte[] input = Values.encode(call, taskCodec, task, "a task");
    return new TaskFuture<>(dispatcher.add(input), index, call, resultCodec, dispatcher);
  }
}
