package dev.tutti.toolkit.tasks;

import dev.tutti.Communicator;
import dev.tutti.Received;
import dev.tutti.Request;
import dev.tutti.Status;
import dev.tutti.TuttiException.Kind;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.tasks.Messages.Batch;
import dev.tutti.toolkit.tasks.Messages.End;
import dev.tutti.toolkit.tasks.Messages.Failure;
import dev.tutti.toolkit.tasks.Messages.Outcome;
import dev.tutti.toolkit.tasks.Messages.Report;
import dev.tutti.toolkit.tasks.Task.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Rank 0's queue of tasks. It hands out batches, takes in reports, and runs tasks itself when there
 * is nothing else to do. It has no thread of its own, so a simulated run is deterministic.
 */
final class Dispatcher {
  /** How long rank 0 works on short tasks before it looks for reports again. */
  private static final double OWN_SECONDS = 2e-4;

  /** A batch is at most this part of a rank's share of the queue, so the last ones are small. */
  private static final int BATCHES_PER_SHARE = 4;

  private record Sent(List<Task> tasks, Request send) {}

  private final Call call;
  private final Communicator comm;
  private final Worker<?, ?> own;
  private final boolean rootWorks;
  private final ProgressCount progress;
  private final Thread thread = Thread.currentThread();
  private final BatchSize batchSize = new BatchSize();
  private final SequencedSet<Task> queue =
      new TreeSet<>(Comparator.comparingLong(task -> task.serial));

  // The workers that have no unanswered batch, and those that have one.
  private final SequencedSet<Integer> idle = new LinkedHashSet<>();
  private final SequencedSet<Integer> withOne = new LinkedHashSet<>();
  private final List<Deque<Sent>> unanswered = new ArrayList<>();

  private long submitted;
  private boolean hasEnded;

  Dispatcher(Call call, Worker<?, ?> own, boolean rootWorks, ProgressCount progress) {
    this.call = call;
    this.comm = call.comm();
    this.own = own;
    this.rootWorks = rootWorks;
    this.progress = progress;
    IntStream.range(0, comm.size()).forEach(_ -> unanswered.add(new ArrayDeque<>(2)));
    IntStream.range(1, comm.size()).forEach(idle::add);
  }

  Task add(byte[] input) {
    requireUsable();
    Task task = new Task(submitted++, input);
    queue.add(task);
    progress.expect(1);
    return task;
  }

  /** Fails if the task has been handed out. */
  boolean cancel(Task task) {
    if (task.stage != Stage.QUEUED) {
      return false;
    }
    requireUsable();
    queue.remove(task);
    task.cancel();
    progress.expect(-1);
    return true;
  }

  /** Whether the queue is too short to fill whole batches. */
  boolean wantsMore() {
    return queue.size()
        < (long) BATCHES_PER_SHARE * comm.size() * batchSize.tasksFor(batchSize.seconds());
  }

  /** Takes in the reports that have come, and hands out batches. Says whether any had come. */
  boolean exchange() {
    requireUsable();
    boolean hasNews = false;
    while (isAnyBusy()) {
      Optional<Status> next = comm.tryProbe(Communicator.ANY_SOURCE, Messages.TAG);
      if (next.isEmpty()) {
        break;
      }
      takeReport(next.get().source());
      hasNews = true;
    }
    handOut();
    return hasNews;
  }

  /** Brings some task to its end if it can, or may wait to. Says whether it did. */
  boolean advance(boolean mayWait) {
    if (exchange()) {
      return true;
    }
    if (rootWorks && !queue.isEmpty()) {
      runHere(take(OWN_SECONDS));
    } else if (mayWait && isAnyBusy()) {
      takeReport(Communicator.ANY_SOURCE);
    } else {
      return false;
    }
    handOut();
    return true;
  }

  /** Some task has not ended. */
  void advanceOrWait() {
    if (!advance(true)) {
      throw call.error(Kind.INVALID_STATE, "a task waits for a result of its own pool", null);
    }
  }

  /** Brings a task to its end, and begins no other, as their results could not be kept. */
  void finishAlone(Task task) {
    requireUsable();
    while (!task.isDone()) {
      if (!queue.remove(task)) {
        takeReport(Communicator.ANY_SOURCE);
      } else if (rootWorks) {
        runHere(List.of(task));
      } else {
        while (idle.isEmpty()) {
          takeReport(Communicator.ANY_SOURCE);
        }
        task.stage = Stage.HANDED_OUT;
        sendToIdleWorker(List.of(task));
      }
    }
  }

  void await(Task task) {
    while (!task.isDone()) {
      advanceOrWait();
    }
  }

  /** Cancels what is queued, waits for the rest, and lets the workers go. */
  void end(Optional<Failure> failure) {
    hasEnded = true;
    progress.stopListening();
    while (isAnyBusy()) {
      takeReport(Communicator.ANY_SOURCE);
    }
    queue.forEach(Task::cancel);
    queue.clear();
    for (int worker : idle) {
      comm.sendValue(new End(failure), Messages.ORDER, worker, Messages.TAG);
    }
  }

  private boolean isAnyBusy() {
    return idle.size() < comm.size() - 1;
  }

  private void handOut() {
    while (!queue.isEmpty() && !idle.isEmpty()) {
      sendToIdleWorker(take(batchSize.seconds()));
    }
    // A second batch may wait behind a long task, so it goes out only where it saves a wait.
    if (rootWorks || batchSize.areTasksShort()) {
      while (queue.size() > 1 && !withOne.isEmpty()) {
        var _ = send(withOne.removeFirst(), take(batchSize.seconds()));
      }
    }
  }

  private void runHere(List<Task> tasks) {
    settle(tasks, own.run(batchOf(tasks, OWN_SECONDS)), 0);
  }

  private void sendToIdleWorker(List<Task> tasks) {
    int worker = idle.removeFirst();
    withOne.add(worker);
    send(worker, tasks).await();
  }

  private Request send(int worker, List<Task> tasks) {
    Request send =
        comm.sendValueAsync(
            batchOf(tasks, batchSize.seconds()), Messages.ORDER, worker, Messages.TAG);
    unanswered.get(worker).add(new Sent(tasks, send));
    return send;
  }

  private void takeReport(int source) {
    Received<Report> report = comm.receiveValueWithSource(Messages.REPORT, source, Messages.TAG);
    int worker = report.source();
    Deque<Sent> batches = unanswered.get(worker);
    List<Task> tasks = batches.remove().tasks();
    if (batches.isEmpty()) {
      withOne.remove(worker);
      idle.add(worker);
    } else {
      withOne.add(worker);
      // The worker now receives it. A large one would not move while this rank runs a task.
      batches.element().send().await();
    }
    settle(tasks, report.value(), worker);
  }

  private List<Task> take(double seconds) {
    int share = Math.ceilDiv(queue.size(), BATCHES_PER_SHARE * comm.size());
    int count = Math.min(share, batchSize.tasksFor(seconds));
    List<Task> tasks = new ArrayList<>(count);
    for (long bytes = 0; tasks.size() < count && bytes < Messages.BATCH_BYTES; ) {
      Task task = queue.removeFirst();
      task.stage = Stage.HANDED_OUT;
      bytes += task.inputBytes;
      tasks.add(task);
    }
    return tasks;
  }

  private static Batch batchOf(List<Task> tasks, double expectedSeconds) {
    return new Batch(tasks.stream().map(task -> task.bytes).toList(), 2 * expectedSeconds);
  }

  private void settle(List<Task> tasks, Report report, int worker) {
    List<Outcome> outcomes = report.outcomes();
    long bytes = 0;
    for (int i = 0; i < outcomes.size(); i++) {
      Task task = tasks.get(i);
      task.end(outcomes.get(i), worker);
      bytes += task.inputBytes + (long) task.bytes.length;
    }
    for (Task left : tasks.subList(outcomes.size(), tasks.size())) {
      left.stage = Stage.QUEUED;
      queue.add(left);
    }
    batchSize.learn(report, bytes);
    progress.done(outcomes.size());
  }

  private void requireUsable() {
    if (hasEnded) {
      throw call.error(
          Kind.CLOSED, "the pool's run has ended; use its tasks within the body", null);
    }
    if (!Thread.currentThread().equals(thread)) {
      throw call.error(
          Kind.CONCURRENT_USE, "only the thread that runs the body may use its tasks", null);
    }
  }
}
