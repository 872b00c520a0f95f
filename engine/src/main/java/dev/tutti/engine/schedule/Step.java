package dev.tutti.engine.schedule;

import static java.util.Objects.requireNonNull;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.p2p.Receive;
import dev.tutti.engine.p2p.Send;
import dev.tutti.engine.p2p.Transfer;
import dev.tutti.engine.progress.Operation;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One planned step of a task. The same objects serve stage after stage and call after call. */
final class Step {
  enum Action {
    START,
    FENCE,
    UNTIL,
    COPY,
    FILL,
    REDUCE,
    GATHER,
    SCATTER,
    SCATTER_REDUCE
  }

  Action action = Action.FENCE;

  // The operands of a local action. The second is the right operand or the indices.
  // With indices, the count is the width of an item.
  Span from = Workspaces.NO_SPAN;
  long fromIndex;
  Span second = Workspaces.NO_SPAN;
  long secondIndex;
  Span to = Workspaces.NO_SPAN;
  long toIndex;
  long count;
  Op op = Op.SUM;

  @Nullable BooleanSupplier condition;

  /** What a START step starts; one of the three below, which are kept for reuse. */
  @Nullable Operation operation;

  @Nullable Send send;
  @Nullable Receive receive;
  @Nullable RoutineTask routine;

  void operands(Span from, long fromIndex, Span to, long toIndex, long count) {
    this.from = from;
    this.fromIndex = fromIndex;
    this.to = to;
    this.toIndex = toIndex;
    this.count = count;
  }

  /** Does a local action. */
  void compute(Workspaces spaces, IdleStrategy clock) {
    switch (action) {
      case COPY -> spaces.copy(from, fromIndex, to, toIndex, count);
      case FILL -> spaces.fill(op.identity(to.type()), to, toIndex, count);
      case REDUCE -> spaces.reduce(op, from, fromIndex, second, secondIndex, to, toIndex, count);
      case GATHER -> spaces.sharedBy(from, to).gather(from, indices(), to, toIndex, (int) count);
      case SCATTER ->
          spaces.sharedBy(from, to).scatter(from, fromIndex, indices(), to, (int) count);
      case SCATTER_REDUCE ->
          spaces.sharedBy(from, to).scatterReduce(op, from, fromIndex, indices(), to, (int) count);
      case START, FENCE, UNTIL -> throw new IllegalStateException(action + " is not local");
    }
    boolean isIndexed = action != Action.COPY && action != Action.FILL && action != Action.REDUCE;
    long bytes = (isIndexed ? second.length() : 1) * count * to.type().bytes();
    if (action == Action.REDUCE || action == Action.SCATTER_REDUCE) {
      clock.reduced(bytes);
    } else {
      clock.copied(bytes);
    }
  }

  private Span indices() {
    return second.isOnHost() ? second : second.copy();
  }

  boolean usesAny(Predicate<Span> test) {
    return action == Action.START
        ? requireNonNull(operation).usesAny(test)
        : test.test(from) || test.test(second) || test.test(to);
  }

  /** Lets go of the program's memory. */
  void release() {
    if (action == Action.START) {
      if (operation instanceof Transfer transfer) {
        transfer.release();
      }
    } else if (action != Action.FENCE) {
      from = Workspaces.NO_SPAN;
      second = Workspaces.NO_SPAN;
      to = Workspaces.NO_SPAN;
      condition = null;
    }
  }
}
