package dev.tutti.engine.schedule;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.spi.Routine;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a library's routine on its private channel. */
public final class RoutineTask extends Task {
  private final String name;
  Routine routine;

  public RoutineTask(
      Endpoint endpoint, @Nullable Task parent, long context, String name, Routine routine) {
    super(endpoint, parent, context);
    this.name = name;
    this.routine = routine;
  }

  @Override
  protected boolean plan(long stage) {
    return routine.plan(steps, stage);
  }

  @Override
  public List<Access> accesses() {
    return Stream.concat(
            routine.reads().stream().map(span -> new Access(span, false)),
            routine.writes().stream().map(span -> new Access(span, true)))
        .toList();
  }

  /** A routine need not declare its spans, but the steps of its current stage name them. */
  @Override
  public boolean usesAny(Predicate<Span> test) {
    return IntStream.range(0, steps.size()).anyMatch(i -> steps.get(i).usesAny(test));
  }

  @Override
  public boolean mayUseOtherSpans() {
    return hasUnplannedStages();
  }

  @Override
  public CallType callType() {
    return CallType.PREPARE_ROUTINE;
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
  protected String describe() {
    return name;
  }
}
