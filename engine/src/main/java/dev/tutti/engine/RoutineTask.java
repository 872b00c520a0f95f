package dev.tutti.engine;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.spi.Routine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a library's routine on its private channel. */
final class RoutineTask extends Task {
  private final String name;
  Routine routine;

  RoutineTask(Member member, @Nullable Task parent, long context, String name, Routine routine) {
    super(member, parent, context);
    this.name = name;
    this.routine = routine;
  }

  @Override
  boolean plan(long stage) {
    return routine.plan(steps, stage);
  }

  @Override
  public CallKind kind() {
    return CallKind.ROUTINE;
  }

  @Override
  public int peer() {
    return PointToPoint.NO_RANK;
  }

  @Override
  public long tag() {
    return 0;
  }

  @Override
  public Optional<Span> input() {
    return Optional.empty();
  }

  @Override
  public Optional<Span> output() {
    return Optional.empty();
  }

  @Override
  public String toString() {
    return name;
  }
}
