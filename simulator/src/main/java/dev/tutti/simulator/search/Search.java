package dev.tutti.simulator.search;

import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Verdict;
import dev.tutti.simulator.choice.Choices;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * One search of a program's schedules, from the first run to the verdict. The exhaustive search
 * goes first. If it does not finish soon, it takes turns with a sample, which finds what lies deep.
 */
public final class Search {
  private static final int RUNS_BEFORE_SAMPLING = 16;

  /** These also vary what the exhaustive search leaves alone, such as the transport's abilities. */
  private static final int SAMPLES_AFTER_A_PROOF = 8;

  // Each repetition halves the chance that a program which tosses a coin goes unnoticed.
  private static final int MOST_REPETITIONS = 16;
  private static final int LEAST_REPETITIONS = 8;

  private final SearchRuns trials;
  private final Budget budget;
  private final boolean takesSamples;
  private final ExhaustiveSearch exhaustive = new ExhaustiveSearch();
  private final Set<Long> seen = new HashSet<>();
  private final SearchRun plain;
  private final Caveats caveats = new Caveats();
  private boolean hasFinished;
  private long samples;
  private int repetitions;

  public Search(SearchRuns trials, Budget budget, boolean takesSamples) {
    this.trials = trials;
    this.budget = budget;
    this.takesSamples = takesSamples;
    plain = trials.run(Choices.PLAIN, Tracing.START, budget.forPlainRun());
  }

  public Verdict run() {
    seen.add(plain.schedule().fingerprint());
    caveats.learn(plain.simulation());
    Optional<Verdict> found = plain.problem().map(_ -> explain(plain));
    while (found.isEmpty() && !isOver()) {
      found =
          (repetitions < MOST_REPETITIONS ? repeatPlain() : Optional.<Verdict>empty())
              .or(this::tryNext);
    }
    while (found.isEmpty() && repetitions < LEAST_REPETITIONS && !budget.isSpent()) {
      found = repeatPlain();
    }
    return found.orElseGet(this::clean);
  }

  private boolean isOver() {
    boolean hasSampled =
        !takesSamples
            || (samples >= SAMPLES_AFTER_A_PROOF
                && !budget.wereRunsGiven()
                && !exhaustive.hasDiverged()
                && !caveats.callForSamples());
    return budget.isSpent() || (hasFinished && hasSampled);
  }

  private boolean isProved() {
    return hasFinished && !exhaustive.hasDiverged() && caveats.allowProof();
  }

  private Optional<Verdict> tryNext() {
    // A small budget is shared from the start.
    boolean isSamplesTurn =
        budget.runs() % 2 == 1
            && (budget.runs() > RUNS_BEFORE_SAMPLING
                || budget.runsLeft() < 2 * RUNS_BEFORE_SAMPLING
                || !budget.hasSpare());
    boolean isSample = takesSamples && (hasFinished || isSamplesTurn);
    SearchRun trial =
        trials.run(
            isSample ? trials.sample(samples++) : exhaustive,
            Tracing.OFF,
            budget.forRunAfter(plain));
    budget.countRun(trial);
    if (trial.shows(Finding.Kind.NEVER_ENDS) && !budget.wasTakenUpBy(trial, plain)) {
      return Optional.empty();
    }
    caveats.learn(trial.simulation());
    boolean wasAbandoned = trial.problem().isEmpty() && trial.simulation().outcome.isOver();
    if (!wasAbandoned) {
      seen.add(trial.schedule().fingerprint());
    }
    if (!isSample) {
      hasFinished = !exhaustive.advance(trial.simulation());
    }
    return trial.problem().map(_ -> explain(trial));
  }

  private Optional<Verdict> repeatPlain() {
    if (repetitions++ > 0 && !budget.hasSpare()) {
      return Optional.empty();
    }
    SearchRun again = trials.run(Choices.PLAIN, Tracing.START, budget.forRunAfter(plain));
    budget.countWork(again);
    if (again.shows(Finding.Kind.NEVER_ENDS) && !budget.wasTakenUpBy(again, plain)) {
      return Optional.empty();
    }
    Optional<Problem> divergence = Divergence.inCalls(plain, again);
    if (divergence.isEmpty()) {
      Divergence.inData(plain, again).ifPresent(caveats::dataDiffers);
    }
    return divergence.map(
        problem -> again.verdict(Optional.of(problem), true, seen.size(), false, within()));
  }

  private Verdict explain(SearchRun failing) {
    return new Explanation(trials, budget, plain).of(failing, seen.size(), within());
  }

  private String within() {
    return "Found within " + count() + ".";
  }

  private Verdict clean() {
    String end = budget.whySpent().orElse("");
    String summary;
    if (isProved()) {
      summary =
          "The exhaustive search finished, so the program is proved for this input and rank count";
      summary +=
          exhaustive.hasLimitedPolls()
              ? ", with each poll missing by choice at most %d times in a row."
                  .formatted(ExhaustiveSearch.MOST_MISSES)
              : ".";
    } else if (exhaustive.hasDiverged()) {
      summary = "The exhaustive search is void, because the program is nondeterministic. " + end;
    } else if (hasFinished) {
      summary = "The exhaustive search finished, but this is not a proof. " + end;
    } else {
      summary = "This is a sample, not a proof: the exhaustive search did not finish. " + end;
    }
    String text =
        "No bug found in %s. %s%s".formatted(count(), summary.strip(), caveats.text(isProved()));
    return plain.verdict(Optional.empty(), true, seen.size(), isProved(), text);
  }

  private String count() {
    return seen.size() + (seen.size() == 1 ? " schedule" : " schedules");
  }
}
