package dev.tutti.engine.plan;

import dev.tutti.Span;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.spi.Steps;
import java.util.function.BooleanSupplier;

/**
 * Writes the steps of a collective: all under the call's tag and op, and with nothing at all for
 * empty ranges, which both ends of a message know to be empty.
 *
 * <p>A sum of halves keeps its partial results in floats. Copies and reductions convert between the
 * two, so an algorithm only has to say which of its scratch memory holds {@link #partials}.
 */
public final class Plan {
  // Bounds what a rank has in flight when it talks to every other.
  private static final int PEERS_AT_ONCE = 32;

  private final Collective call;
  private final Steps steps;
  private long tag;

  public Plan(Collective call, Steps steps) {
    this.call = call;
    this.steps = steps;
  }

  /** A plan for another call that is part of this one. */
  public Plan of(Collective part) {
    Plan plan = new Plan(part, steps);
    plan.tag = tag;
    return plan;
  }

  public long tag() {
    return tag;
  }

  public void useTag(long tag) {
    this.tag = tag;
  }

  public void send(Span data, long at, long count, int destination) {
    if (count > 0) {
      steps.send(data, at, count, destination, tag);
    }
  }

  public void receive(Span data, long at, long count, int source) {
    if (count > 0) {
      steps.receive(data, at, count, source, tag);
    }
  }

  /** Sends one empty message and receives another. */
  public void signal(int destination, int source) {
    signal(destination);
    awaitSignal(source);
  }

  public void signal(int destination) {
    steps.send(Workspaces.NO_SPAN, 0, 0, destination, tag);
  }

  public void awaitSignal(int source) {
    steps.receive(Workspaces.NO_SPAN, 0, 0, source, tag);
  }

  public void fence() {
    steps.fence();
  }

  /** Holds up the later steps until the condition, which may do work of its own, is true. */
  public void until(BooleanSupplier condition) {
    steps.until(condition);
  }

  /** Fences now and then, in a loop over all peers by distance. */
  public void pace(int distance) {
    if (distance % PEERS_AT_ONCE == 0) {
      steps.fence();
    }
  }

  public void copy(Span from, long fromAt, Span to, long toAt, long count) {
    if (count > 0) {
      steps.copy(from, fromAt, to, toAt, count);
    }
  }

  /** Sets {@code result = lower op higher}, where {@code lower} comes from the lower ranks. */
  public void reduce(
      Span lower,
      long lowerAt,
      Span higher,
      long higherAt,
      Span result,
      long resultAt,
      long count) {
    if (count > 0) {
      steps.reduce(call.reduction(), lower, lowerAt, higher, higherAt, result, resultAt, count);
    }
  }

  /** Combines this rank's value with a peer's, the lower rank's on the left. */
  public void reduceWith(
      int peer, Span theirs, Span mine, long mineAt, Span result, long resultAt, long count) {
    if (peer < call.rank) {
      reduce(theirs, 0, mine, mineAt, result, resultAt, count);
    } else {
      reduce(mine, mineAt, theirs, 0, result, resultAt, count);
    }
  }

  public void fillWithIdentity(Span to, long at, long count) {
    if (count > 0) {
      steps.fillWithIdentity(call.reduction(), to, at, count);
    }
  }

  public Span scratch(long length) {
    return steps.scratch(call.mainOperand().span().memory().space(), call.type(), length);
  }

  /** Scratch memory for partial results. */
  public Span partials(long length) {
    return steps.scratch(call.mainOperand().span().memory().space(), call.partialType(), length);
  }

  /** Room for partial results in place of some scratch memory, which itself serves if it can. */
  public Span partialsFor(Span scratch, long length) {
    return scratch.type() == call.partialType() ? scratch : partials(length);
  }
}
