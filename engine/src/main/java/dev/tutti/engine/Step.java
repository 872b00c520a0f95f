package dev.tutti.engine;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.engine.collective.Operand;
import java.util.function.BooleanSupplier;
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
  Span from = Operand.ABSENT;
  long fromIndex;
  Span second = Operand.ABSENT;
  long secondIndex;
  Span to = Operand.ABSENT;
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
  void compute(Spaces spaces) {
    switch (action) {
      case COPY -> spaces.copy(from, fromIndex, to, toIndex, count);
      case FILL -> spaces.fill(op.identity(to.type()), to, toIndex, count);
      case REDUCE -> spaces.reduce(op, from, fromIndex, second, secondIndex, to, toIndex, count);
      case GATHER, SCATTER, SCATTER_REDUCE -> spaces.moveByIndex(this);
      case START, FENCE, UNTIL -> throw new IllegalStateException(action + " is not local");
    }
  }

  /** Lets go of the program's memory. */
  void release() {
    if (action == Action.START) {
      if (operation instanceof Transfer transfer) {
        transfer.release();
      }
    } else if (action != Action.FENCE) {
      from = Operand.ABSENT;
      second = Operand.ABSENT;
      to = Operand.ABSENT;
      condition = null;
    }
  }
}
