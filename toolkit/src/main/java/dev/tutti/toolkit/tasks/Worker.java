package dev.tutti.toolkit.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import dev.tutti.toolkit.tasks.Messages.Batch;
import dev.tutti.toolkit.tasks.Messages.End;
import dev.tutti.toolkit.tasks.Messages.Outcome;
import dev.tutti.toolkit.tasks.Messages.Report;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** Runs batches of tasks, on any rank. */
final class Worker<T, R> {
  private final Call call;
  private final Communicator comm;
  private final Codec<T> taskCodec;
  private final Codec<R> resultCodec;
  private final TaskPool.Work<T, R> work;

  Worker(Call call, Codec<T> taskCodec, Codec<R> resultCodec, TaskPool.Work<T, R> work) {
    this.call = call;
    this.comm = call.comm();
    this.taskCodec = taskCodec;
    this.resultCodec = resultCodec;
    this.work = work;
  }

  /** Works for rank 0 until that says to end. */
  void serve() {
    while (true) {
      switch (comm.receiveValue(Messages.ORDER, 0, Messages.TAG)) {
        case Batch batch -> comm.sendValue(run(batch), Messages.REPORT, 0, Messages.TAG);
        case End end when end.failure().isPresent() -> throw new TaskException(end.failure().get());
        case End _ -> {
          return;
        }
      }
    }
  }

  /** Stops early if the tasks are slower, or their results larger, than rank 0 expected. */
  Report run(Batch batch) {
    List<Outcome> outcomes = new ArrayList<>();
    // The communicator's clock is virtual in the simulator, and recorded in a journal.
    double start = comm.time();
    double now = start;
    double longest = 0;
    long bytes = 0;
    for (byte[] task : batch.tasks()) {
      outcomes.add(attempt(task));
      double before = now;
      now = comm.time();
      longest = Math.max(longest, now - before);
      bytes += outcomes.getLast().bytes().length;
      if (now - start > batch.seconds() || bytes > Messages.BATCH_BYTES) {
        break;
      }
    }
    return new Report(outcomes, now - start, longest);
  }

  /** Any other error, such as a full heap, is the rank's and not the task's. */
  private Outcome attempt(byte[] task) {
    try {
      R result = work.apply(Values.decode(call, taskCodec, task, "the task"));
      return new Outcome(false, Values.encode(call, resultCodec, result, "the task's result"));
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      return new Outcome(true, trace.toString().stripTrailing().getBytes(UTF_8));
    }
  }
}
