package dev.tutti.engine.schedule;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.call.ConfinedMemory;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.p2p.Receive;
import dev.tutti.engine.p2p.Send;
import dev.tutti.engine.p2p.Transfer;
import dev.tutti.engine.schedule.Step.Action;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Records the steps of a task's current stage, and holds the scratch memory that they use. */
public final class StepList implements Steps {
  private final Task task;
  private final Endpoint endpoint;
  private final Workspaces spaces;
  private final long context;
  private Step[] steps = new Step[0];
  private final List<Span> scratch = new ArrayList<>(0);
  private final DirectStage direct;
  private int size;

  StepList(Task task, Endpoint endpoint, long context) {
    this.endpoint = endpoint;
    this.spaces = endpoint.mailbox.spaces;
    this.task = task;
    this.context = context;
    direct = new DirectStage(endpoint, this, context);
  }

  /** Does the steps that follow at once, where it can. The program must be blocked. */
  public void beginDirect() {
    direct.open();
  }

  public void endDirect() {
    if (direct.isOpen()) {
      direct.fence();
      direct.close();
    }
  }

  public int size() {
    return size;
  }

  Step get(int index) {
    return steps[index];
  }

  /** Ends a stage whose steps are all complete. */
  void clear() {
    for (int i = 0; i < size; i++) {
      steps[i].release();
    }
    size = 0;
    while (!scratch.isEmpty()) {
      spaces.giveBack(scratch.removeLast());
    }
  }

  @Override
  public void send(Span data, long index, long count, int destination, long tag) {
    if (direct.isOpen() && direct.send(data, index, count, destination, tag)) {
      return;
    }
    Step step = add(Action.START);
    if (step.send == null) {
      step.send = new Send(endpoint, task);
    }
    transfer(step, step.send, data, index, count, destination, tag);
  }

  @Override
  public void receive(Span data, long index, long count, int source, long tag) {
    if (direct.isOpen() && direct.defer(data, index, count, source, tag)) {
      return;
    }
    Step step = add(Action.START);
    if (step.receive == null) {
      step.receive = new Receive(endpoint, task);
    }
    transfer(step, step.receive, data, index, count, source, tag);
  }

  @Override
  public void call(Routine routine) {
    Step step = add(Action.START);
    if (step.routine == null) {
      step.routine = new RoutineTask(endpoint, task, context, "", routine);
    }
    step.routine.routine = routine;
    step.operation = step.routine;
  }

  @Override
  public void fence() {
    if (direct.isOpen()) {
      direct.fence();
    }
    if (size > 0 && steps[size - 1].action != Action.FENCE) {
      add(Action.FENCE);
    }
  }

  @Override
  public void until(BooleanSupplier condition) {
    add(Action.UNTIL).condition = condition;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    if (from == to && fromIndex == toIndex) {
      return;
    }
    if (direct.isOpen()) {
      spaces.copy(from, fromIndex, to, toIndex, count);
      endpoint.progress.idleStrategy.copied(count * to.type().bytes());
    } else {
      add(Action.COPY, from, fromIndex, to, toIndex, count);
    }
  }

  @Override
  public void fillWithIdentity(Op op, Span to, long index, long count) {
    add(Action.FILL, to, index, to, index, count).op = op;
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
    if (direct.isOpen()) {
      spaces.reduce(op, left, leftIndex, right, rightIndex, result, resultIndex, count);
      endpoint.progress.idleStrategy.reduced(count * result.type().bytes());
      return;
    }
    refuseIfConfined(right);
    Step step = add(Action.REDUCE, left, leftIndex, result, resultIndex, count);
    step.second = right;
    step.secondIndex = rightIndex;
    step.op = op;
  }

  @Override
  public void gather(Span from, Span indices, Span to, long toIndex, int width) {
    addIndexed(Action.GATHER, from, 0, indices, to, toIndex, width);
  }

  @Override
  public void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    addIndexed(Action.SCATTER, from, fromIndex, indices, to, 0, width);
  }

  @Override
  public void scatterReduce(Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    addIndexed(Action.SCATTER_REDUCE, from, fromIndex, indices, to, 0, width).op = op;
  }

  @Override
  public Span scratch(MemorySpace space, ElementType type, long length) {
    Span span = spaces.borrow(space, type, length);
    scratch.add(span);
    return span;
  }

  private void transfer(
      Step step, Transfer transfer, Span data, long index, long count, int peer, long tag) {
    if (index < 0 || count < 0 || count > data.length() - index) {
      throw task.member.invalid(
          task.outermost().toString(),
          "%d elements from index %d are not all in %s".formatted(count, index, data));
    }
    if (!Checks.isRankOrNone(task.member, peer)) {
      throw Checks.notARank(task.member, task.outermost().toString(), "peer", peer);
    }
    refuseIfConfined(data);
    transfer.set(context, data, index, count, peer, tag);
    step.operation = transfer;
  }

  private Step addIndexed(
      Action action, Span from, long fromIndex, Span indices, Span to, long toIndex, int width) {
    refuseIfConfined(indices);
    Step step = add(action, from, fromIndex, to, toIndex, width);
    step.second = indices;
    return step;
  }

  private Step add(Action action, Span from, long fromIndex, Span to, long toIndex, long count) {
    refuseIfConfined(from);
    refuseIfConfined(to);
    Step step = add(action);
    step.operands(from, fromIndex, to, toIndex, count);
    return step;
  }

  private void refuseIfConfined(Span span) {
    if (task.member.guard.isShared()) {
      ConfinedMemory.requireNone(task.member, task.outermost(), span);
    }
  }

  private Step add(Action action) {
    if (direct.isOpen()) {
      direct.close();
    }
    if (size == steps.length) {
      grow();
    }
    Step step = steps[size++];
    step.action = action;
    return step;
  }

  private void grow() {
    steps = Arrays.copyOf(steps, Math.max(2, 2 * size));
    for (int i = size; i < steps.length; i++) {
      steps[i] = new Step();
    }
  }
}
