package dev.tutti.diagnostics.recording;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.diagnostics.journal.Entry.Step;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Runs a library's routine, and records what it exchanges and when it gets further. Local steps are
 * not recorded, since a replay does them again.
 */
final class RecordedRoutine implements Routine {
  private final Recorder recorder;
  private final Routine routine;
  private final LongSupplier run;
  private boolean hasMoreStages;

  RecordedRoutine(Recorder recorder, Routine routine, LongSupplier run) {
    this.recorder = recorder;
    this.routine = routine;
    this.run = run;
  }

  /** One more stage than the routine has marks its end. */
  @Override
  public boolean plan(Steps steps, long stage) {
    if (stage > 0 && !hasMoreStages) {
      note(Step.END, 0, 0);
      return false;
    }
    note(Step.PLAN, stage, 0);
    hasMoreStages = routine.plan(new Stage(steps), stage);
    return true;
  }

  private void note(Step step, long index, long tag) {
    recorder.stepped(step, run.getAsLong(), index, 0, tag, List.of());
  }

  private void note(Step step, long index, int peer, long tag, Span message) {
    if (!message.memory().isAccessible()) {
      throw new IllegalStateException(message + " is freed or confined to another thread");
    }
    recorder.stepped(step, run.getAsLong(), index, peer, tag, List.of(message));
  }

  private final class Stage implements Steps {
    private final Steps steps;
    private long recorded;

    Stage(Steps steps) {
      this.steps = steps;
    }

    @Override
    public void send(Span data, long index, long count, int destination, long tag) {
      if (destination != PointToPoint.NO_RANK) {
        long place = recorded++;
        inTurn(() -> note(Step.SEND, place, destination, tag, data.slice(index, count)));
      }
      steps.send(data, index, count, destination, tag);
    }

    /** A routine of its own, whose second stage sees the message before any later step can. */
    @Override
    public void receive(Span data, long index, long count, int source, long tag) {
      if (source == PointToPoint.NO_RANK) {
        steps.receive(data, index, count, source, tag);
        return;
      }
      long place = recorded++;
      steps.call((inner, stage) -> {
        if (stage == 0) {
          inner.receive(data, index, count, source, tag);
        } else {
          note(Step.RECEIVE, place, source, tag, data.slice(index, count));
        }
        return stage == 0;
      });
    }

    @Override
    public void call(Routine called) {
      long place = recorded++;
      long nested = recorder.nextNestedRun();
      inTurn(() -> note(Step.CALL, place, nested));
      steps.call(new RecordedRoutine(recorder, called, () -> nested));
    }

    @Override
    public void until(BooleanSupplier condition) {
      long place = recorded++;
      steps.until(condition);
      inTurn(() -> note(Step.UNTIL, place, 0));
    }

    @Override
    public void fence() {
      steps.fence();
    }

    @Override
    public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
      steps.copy(from, fromIndex, to, toIndex, count);
    }

    @Override
    public void fillWithIdentity(Op op, Span to, long index, long count) {
      steps.fillWithIdentity(op, to, index, count);
    }

    @Override
    public void reduce(
        Op op,
        Span left,
        long leftIndex,
        Span right,
        long rightIndex,
        Span result,
        long resultIndex,
        long count) {
      steps.reduce(op, left, leftIndex, right, rightIndex, result, resultIndex, count);
    }

    @Override
    public void gather(Span from, Span indices, Span to, long toIndex, int width) {
      steps.gather(from, indices, to, toIndex, width);
    }

    @Override
    public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
      steps.scatter(from, fromIndex, indices, to, width);
    }

    @Override
    public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
      steps.scatterReduce(op, from, fromIndex, indices, to, width);
    }

    @Override
    public Span scratch(MemorySpace space, ElementType type, long length) {
      return steps.scratch(space, type, length);
    }

    private void inTurn(Runnable action) {
      steps.until(() -> {
        action.run();
        return true;
      });
    }
  }
}
