package dev.tutti.testing.program;

import dev.tutti.ElementType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The simpler versions of a program. */
final class Shrinking {
  // Counts and values are drawn afresh for a smaller size, so a failure may need several draws.
  private static final int REDRAWS = 8;

  private Shrinking() {}

  static Stream<Program> of(Program program) {
    return Stream.<Function<Program, Stream<Program>>>of(
            Shrinking::fewerSteps,
            Shrinking::fewerRanks,
            Shrinking::fewerSettings,
            each -> changingOneStep(each, Shrinking::plainer),
            each -> changingOneStep(each, Shrinking::shorter),
            each -> fewerRanks(each).flatMap(Shrinking::redrawn),
            each -> changingOneStep(each, Shrinking::shorter).flatMap(Shrinking::redrawn))
        .flatMap(cut -> cut.apply(program))
        .distinct();
  }

  static long[] weight(Program program) {
    long rest = program.settings().size() + (program.waiting() == Waiting.IN_ORDER ? 0L : 1L);
    for (Step step : program.steps()) {
      rest += (long) step.items() + step.root() + step.extra() + step.twists().size();
      rest += step.scope() == Scope.WORLD ? 0 : 1;
      rest += (step.type() == ElementType.INT ? 0 : 1) + (step.op() == TestOp.SUM ? 0 : 1);
    }
    return new long[] {program.steps().size(), program.ranks(), rest};
  }

  private static Stream<Program> fewerSteps(Program program) {
    List<Step> steps = program.steps();
    if (steps.size() <= 1) {
      return Stream.empty();
    }
    return Stream.concat(
            steps.stream().map(List::of),
            IntStream.range(0, steps.size()).mapToObj(index -> without(steps, index)))
        .map(fewer -> program.with(program.ranks(), fewer));
  }

  private static Stream<Program> fewerRanks(Program program) {
    return below(program.ranks(), 1, 5).map(ranks -> program.with(ranks, program.steps()));
  }

  private static Stream<Program> fewerSettings(Program program) {
    List<Program> simpler = new ArrayList<>();
    for (String name : program.settings().keySet()) {
      Map<String, String> rest = new HashMap<>(program.settings());
      rest.remove(name);
      simpler.add(program.withSettings(rest));
    }
    if (program.waiting() != Waiting.IN_ORDER) {
      simpler.add(
          new Program(
              program.seed(),
              program.ranks(),
              program.settings(),
              Waiting.IN_ORDER,
              program.steps()));
    }
    return simpler.stream();
  }

  private static Stream<Step> plainer(Step step) {
    List<Twist> twists = step.twists();
    List<Step> simpler = new ArrayList<>();
    simpler.add(step.withShape(0, step.extra(), Scope.WORLD, List.of()));
    simpler.add(step.withShape(step.root(), step.extra(), Scope.WORLD, twists));
    for (int index = 0; index < twists.size(); index++) {
      simpler.add(step.withShape(step.root(), step.extra(), step.scope(), without(twists, index)));
    }
    below(step.root(), 0, 2)
        .forEach(root -> simpler.add(step.withShape(root, step.extra(), step.scope(), twists)));
    if (TestOp.SUM.supports(step.type())) {
      simpler.add(step.withData(step.type(), TestOp.SUM, step.items()));
    }
    simpler.add(step.withData(ElementType.INT, step.op(), step.items()));
    return simpler.stream().filter(each -> !each.equals(step));
  }

  private static Stream<Step> shorter(Step step) {
    return Stream.concat(
        below(step.extra(), 0, 2)
            .map(extra -> step.withShape(step.root(), extra, step.scope(), step.twists())),
        below(step.items(), 0, 3).map(items -> step.withData(step.type(), step.op(), items)));
  }

  /** Also on the world, because a group of a split stands for a smaller world. */
  private static Stream<Program> redrawn(Program program) {
    return IntStream.range(0, REDRAWS)
        .mapToObj(seed ->
            program.steps().stream()
                .map(step -> seed % 2 == 0 ? step : onTheWorld(step))
                .map(step -> seed < 2 ? step : step.withSeed(seed))
                .toList())
        .map(steps -> program.with(program.ranks(), steps));
  }

  private static Step onTheWorld(Step step) {
    return step.withShape(step.root(), step.extra(), Scope.WORLD, step.twists());
  }

  private static Stream<Program> changingOneStep(
      Program program, Function<Step, Stream<Step>> change) {
    return IntStream.range(0, program.steps().size())
        .boxed()
        .flatMap(index ->
            change
                .apply(program.steps().get(index))
                .map(step -> {
                  List<Step> steps = new ArrayList<>(program.steps());
                  steps.set(index, step);
                  return program.with(program.ranks(), steps);
                }));
  }

  /** The numbers from {@code least} to {@code small}, then ever nearer to the value. */
  private static Stream<Integer> below(int value, int least, int small) {
    return IntStream.concat(
            IntStream.range(least, small),
            IntStream.iterate(value / 2, cut -> cut > 0, cut -> cut / 2).map(cut -> value - cut))
        .filter(number -> number < value)
        .distinct()
        .boxed();
  }

  private static <T> List<T> without(List<T> list, int index) {
    List<T> rest = new ArrayList<>(list);
    rest.remove(index);
    return rest;
  }
}
