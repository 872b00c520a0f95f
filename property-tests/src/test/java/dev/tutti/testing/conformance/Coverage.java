package dev.tutti.testing.conformance;

import dev.tutti.ElementType;
import dev.tutti.testing.program.Feature;
import dev.tutti.testing.program.Program;
import dev.tutti.testing.program.Scope;
import dev.tutti.testing.program.Script;
import dev.tutti.testing.program.Step;
import dev.tutti.testing.program.StepKind;
import dev.tutti.testing.program.TestOp;
import dev.tutti.testing.program.Twist;
import dev.tutti.testing.program.Waiting;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.statistics.Statistics;

/** Fails the running property unless everything that can vary occurred often enough. */
final class Coverage {
  private Coverage() {}

  static void require(Program program, int mostRanks, int least) {
    List<Step> steps = program.steps();
    each("nasty case", new Script(program).features(), List.of(Feature.values()), least);
    each(
        "ranks",
        List.of(program.ranks()),
        IntStream.rangeClosed(1, mostRanks).boxed().toList(),
        least);
    each("waiting", List.of(program.waiting()), List.of(Waiting.values()), least);
    each("kind", steps.stream().map(Step::kind).toList(), List.of(StepKind.values()), least);
    each("type", steps.stream().map(Step::type).toList(), List.of(ElementType.values()), least);
    each("op", steps.stream().map(Step::op).toList(), List.of(TestOp.values()), least);
    each("scope", steps.stream().map(Step::scope).toList(), List.of(Scope.values()), least);
    each(
        "twist",
        steps.stream().flatMap(step -> step.twists().stream()).toList(),
        List.of(Twist.values()),
        least);
    each(
        "setting",
        program.settings().entrySet().stream().map(String::valueOf).toList(),
        List.of(
            "tutti.algorithm=small",
            "tutti.algorithm=large",
            "tutti.chunk=1",
            "tutti.credit=0",
            "tutti.checked=true"),
        least);
  }

  private static void each(String label, Collection<?> occurred, List<?> all, int least) {
    occurred.forEach(value -> Statistics.label(label).collect(value));
    Statistics.label(label)
        .coverage(coverage -> all.forEach(value -> coverage.check(value).count(n -> n >= least)));
  }
}
