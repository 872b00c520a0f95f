package dev.tutti.toolkit.tasks;

import static java.util.Objects.requireNonNull;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.TuttiException;
import dev.tutti.toolkit.call.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function to tasks on whichever rank is free, and gives rank 0 the results in order.
 * Rank 0 works too. A pool is an immutable description, which every rank makes alike.
 *
 * <p>Tasks and results always pass through their codecs, so it makes no difference which rank runs
 * a task. The function must not communicate.
 *
 * {@snippet :
 * TaskPool<Integer, Double> pool =
 *     TaskPool.of(Codec.of(int.class), Codec.of(double.class), n -> Math.sqrt(n));
 * pool.map(comm, List.of(1, 4, 9)).ifPresent(System.out::println);
 * }
 *
 * @param <T> the tasks' type
 * @param <R> the results' type
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class TaskPool<T, R> {
  /** What is done with each task. */
  @FunctionalInterface
  public interface Work<T, R> {
    /** Returns the result, which is not null. */
    R apply(T task) throws Exception;
  }

  /** What rank 0 does while the other ranks work for it. */
  @FunctionalInterface
  public interface RootBody<T, R, X extends Exception> {
    /** Submits tasks, and uses their results. */
    void run(Tasks<T, R> tasks) throws X;
  }

  /** Is told on rank 0 how far the work has come. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Is called whenever some tasks have ended.
     *
     * @param done how many have ended, those that threw included
     * @param total how many there are so far, unless a stream of unknown length is being read
     */
    void update(long done, OptionalLong total);
  }

  private record Options(Progress progress, boolean hasBar, boolean rootWorks) {}

  private final Codec<T> taskCodec;
  private final Codec<R> resultCodec;
  private final Work<T, R> work;
  private final Options options;

  private TaskPool(Codec<T> taskCodec, Codec<R> resultCodec, Work<T, R> work, Options options) {
    this.taskCodec = taskCodec;
    this.resultCodec = resultCodec;
    this.work = work;
    this.options = options;
  }

  /** A pool that reports no progress. */
  public static <T, R> TaskPool<T, R> of(
      Codec<T> taskCodec, Codec<R> resultCodec, Work<T, R> work) {
    return new TaskPool<>(
        requireNonNull(taskCodec, "TaskPool.of: the codec of the tasks is null"),
        requireNonNull(resultCodec, "TaskPool.of: the codec of the results is null"),
        requireNonNull(work, "TaskPool.of: the function is null"),
        new Options((_, _) -> {}, false, true));
  }

  /** This pool, reporting its progress. */
  public TaskPool<T, R> withProgress(Progress progress) {
    requireNonNull(progress, "TaskPool.withProgress: the listener is null");
    return with(new Options(progress, options.hasBar, options.rootWorks));
  }

  /** This pool, drawing a bar on standard error if the job was started at a terminal. */
  public TaskPool<T, R> withProgressBar() {
    return with(new Options(options.progress, true, options.rootWorks));
  }

  /**
   * This pool, in which rank 0 only hands out tasks unless it is alone. No rank then waits for it
   * to finish a task, which pays with many ranks, large tasks or results, or a few very long tasks.
   */
  public TaskPool<T, R> withDedicatedRoot() {
    return with(new Options(options.progress, options.hasBar, false));
  }

  /**
   * Collectively maps rank 0's list. The others' lists are ignored, and may be null.
   *
   * @return the results in order on rank 0, and nothing elsewhere
   * @throws TaskException on every rank, for the first task in the list that threw
   */
  public Optional<List<R>> map(Communicator comm, @Nullable List<? extends T> tasks) {
    Call call = new Call(comm, "TaskPool.map");
    List<? extends T> all = comm.isRoot() ? call.present(tasks, "the list of tasks") : List.of();
    List<R> results = new ArrayList<>();
    run(comm, "TaskPool.map", pool -> pool.map(all.stream()).forEach(results::add));
    return comm.isRoot() ? Optional.of(results) : Optional.empty();
  }

  /**
   * Collectively runs the body on rank 0, while the other ranks work for it. When the body returns,
   * the tasks that it has submitted one by one are finished, and the rest of its streams dropped.
   * If it throws, only the tasks that ranks have already been given are finished.
   *
   * @throws TaskException on every rank, if it leaves the body, or if a submitted task threw and
   *     the body never asked for its outcome. If a future's exception leaves the body, the other
   *     ranks throw its cause. Other exceptions are thrown on rank 0 alone.
   */
  public <X extends Exception> void run(Communicator comm, RootBody<T, R, X> body) throws X {
    run(comm, "TaskPool.run", new Call(comm, "TaskPool.run").present(body, "the body"));
  }

  private <X extends Exception> void run(Communicator comm, String name, RootBody<T, R, X> body)
      throws X {
    try (Communicator own = comm.duplicate()) {
      Call call = new Call(own, name);
      Worker<T, R> worker = new Worker<>(call, taskCodec, resultCodec, work);
      if (!own.isRoot()) {
        worker.serve();
        return;
      }
      try (ProgressCount progress = new ProgressCount(options.progress, options.hasBar)) {
        Dispatcher dispatcher =
            new Dispatcher(call, worker, options.rootWorks || own.size() == 1, progress);
        Tasks<T, R> tasks = new Tasks<>(call, taskCodec, resultCodec, dispatcher, progress);
        try {
          body.run(tasks);
          tasks.finish();
        } catch (Exception | AssertionError e) {
          endAfter(e, dispatcher);
          throw e;
        }
        dispatcher.end(Optional.empty());
      }
    }
  }

  private static void endAfter(Throwable failure, Dispatcher dispatcher) {
    Throwable cause = failure instanceof ExecutionException ? failure.getCause() : failure;
    try {
      dispatcher.end(
          cause instanceof TaskException e ? Optional.of(e.failure()) : Optional.empty());
    } catch (TuttiException e) {
      failure.addSuppressed(e);
    }
  }

  private TaskPool<T, R> with(Options changed) {
    return new TaskPool<>(taskCodec, resultCodec, work, changed);
  }
}
