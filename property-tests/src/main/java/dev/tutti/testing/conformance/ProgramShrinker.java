package dev.tutti.testing.conformance;

import dev.tutti.testing.program.Program;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/** Takes the first smaller program that fails too, until none does or the time is up. */
final class ProgramShrinker {
  private static final Duration BUDGET = Duration.ofMinutes(3);

  // Every hang costs its limit, so shrinking has a shorter one, and confirms its result at the end.
  private static final int LIMIT_DIVISOR = 10;

  private ProgramShrinker() {}

  static Counterexample shrink(Target target, Program original, RunResult first, Duration limit) {
    long deadline = System.nanoTime() + BUDGET.toNanos();
    Set<Program> tried = new HashSet<>();
    Counterexample certain = new Counterexample(original, original, first, 0);
    Counterexample best = certain;
    Iterator<Program> candidates = original.smaller().iterator();
    while (candidates.hasNext() && deadline - System.nanoTime() > 0) {
      Program candidate = candidates.next();
      if (!tried.add(candidate)) {
        continue;
      }
      RunResult result = target.run(candidate, limit.dividedBy(LIMIT_DIVISOR));
      if (!result.passed()) {
        best = new Counterexample(original, candidate, result, 0);
        certain = result.kind() == RunResult.Kind.HUNG ? certain : best;
        candidates = candidate.smaller().iterator();
      }
    }
    if (!best.equals(certain)) {
      RunResult result = target.run(best.shrunk(), limit);
      certain = result.passed() ? certain : new Counterexample(original, best.shrunk(), result, 0);
    }
    return new Counterexample(original, certain.shrunk(), certain.result(), tried.size());
  }
}
