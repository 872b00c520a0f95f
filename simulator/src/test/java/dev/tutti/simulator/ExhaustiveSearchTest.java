package dev.tutti.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.simulator.BruteForce.Action;
import dev.tutti.simulator.BruteForce.Step;
import dev.tutti.simulator.log.Tracing;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.search.ExhaustiveSearch;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.setup.Setup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("extended")
class ExhaustiveSearchTest {
  private static final int NEVER_SENT = 99;

  /**
   * The search stops at a deadlock that buffering could have avoided, as that is a bug. So where
   * one is possible it must find one, and elsewhere exactly the outcomes of brute force.
   */
  @Test
  void reachesWhatBruteForceReaches() {
    int racy = 0;
    int deadlocking = 0;
    for (int seed = 0; seed < 600; seed++) {
      List<List<Step>> program = generate(new SplittableRandom(seed));
      Set<String> expected = new BruteForce(program).outcomes();
      Set<String> reached = exhaust(program);
      if (expected.contains(BruteForce.DEADLOCK)) {
        assertThat(reached)
            .as("seed %d: %s", seed, program)
            .contains(BruteForce.DEADLOCK)
            .isSubsetOf(expected);
        deadlocking++;
      } else {
        assertThat(reached).as("seed %d: %s", seed, program).isEqualTo(expected);
        racy += expected.size() > 2 ? 1 : 0;
      }
    }
    assertThat(racy).as("programs with several outcomes").isGreaterThan(60);
    assertThat(deadlocking).as("programs that can deadlock").isGreaterThan(60);
  }

  @Test
  void aProgramWithoutRacesHasOneSchedule() {
    Verdict verdict =
        Checker.of(6)
            .exhaustive()
            .check(comm -> {
              for (int i = 0; i < 10; i++) {
                comm.sendReceive(
                    Span.of(new int[1]),
                    (comm.rank() + 1) % 6,
                    0,
                    Span.of(new int[1]),
                    (comm.rank() + 5) % 6,
                    0);
                comm.allreduce(i, Op.SUM);
              }
            });
    assertThat(verdict.schedules()).isEqualTo(1);
    assertThat(verdict.isExhaustive()).isTrue();
  }

  @Test
  void independentRacesMultiplyWithoutInterleaving() {
    Verdict verdict =
        Checker.of(9)
            .exhaustive()
            .check(comm -> {
              collectInGroups(comm, 3);
            });
    assertThat(verdict.schedules()).isEqualTo(2 * 2 * 2);
    assertThat(verdict.toString()).contains("The exhaustive search finished");
  }

  @Test
  void aSearchThatRunsOutOfBudgetSaysSo() {
    Verdict verdict =
        Checker.of(7)
            .exhaustive()
            .schedules(50)
            .check(comm -> {
              collectInGroups(comm, 7);
            });
    assertThat(verdict.isExhaustive()).isFalse();
    assertThat(verdict.toString()).contains("did not finish");
  }

  @Test
  void aVerdictOnAPollingLoopNamesItsLimit() {
    Verdict verdict =
        Checker.of(2)
            .exhaustive()
            .check(comm -> {
              Request barrier = comm.barrierAsync();
              while (!barrier.test()) {
                Thread.onSpinWait();
              }
            });
    assertThat(verdict.schedules()).isEqualTo(3 * 3);
    assertThat(verdict.toString()).contains("finished", "at most 2 times");
  }

  private static void collectInGroups(Communicator comm, int groupSize) {
    if (comm.rank() % groupSize == 0) {
      for (int i = 1; i < groupSize; i++) {
        comm.receive(Span.of(new int[1]), Communicator.ANY_SOURCE, 0);
      }
    } else {
      comm.sendAsync(Span.of(new int[1]), comm.rank() / groupSize * groupSize, 0).await();
    }
  }

  /** Matching pairs and barriers in one possible order, with wildcards that allow others. */
  private static List<List<Step>> generate(SplittableRandom random) {
    int ranks = random.nextInt(3, 5);
    List<List<Step>> program =
        IntStream.range(0, ranks).<List<Step>>mapToObj(_ -> new ArrayList<>()).toList();
    for (int left = random.nextInt(3, 8); left > 0; left--) {
      int to = random.nextInt(2);
      int from = (to + random.nextInt(1, ranks)) % ranks;
      int tag = random.nextInt(5) / 4;
      if (random.nextInt(10) == 0) {
        program.forEach(steps -> steps.add(new Step(Action.BARRIER, 0, 0)));
      } else {
        boolean polls = random.nextInt(8) == 0;
        program
            .get(from)
            .add(new Step(polls || random.nextInt(3) == 0 ? Action.POST : Action.SEND, to, tag));
        program
            .get(to)
            .add(
                new Step(
                    polls ? Action.POLL : Action.RECEIVE,
                    random.nextInt(6) == 0 ? from : Communicator.ANY_SOURCE,
                    random.nextBoolean() ? tag : Communicator.ANY_TAG));
      }
    }
    // Polls of one pattern are made to miss only so often in a row.
    boolean pollsTooOften =
        program.stream()
            .anyMatch(steps ->
                steps.stream().filter(step -> step.action() == Action.POLL).count()
                    > ExhaustiveSearch.MOST_MISSES);
    return pollsTooOften ? generate(random) : program;
  }

  private static Set<String> exhaust(List<List<Step>> program) {
    Set<String> outcomes = new HashSet<>();
    ExhaustiveSearch exhaustive = new ExhaustiveSearch();
    Simulation simulation;
    do {
      String[] seen = new String[program.size()];
      // The brute force knows nothing of leftovers, so the ranks idle instead of closing.
      Simulation.Program body =
          rank -> {
            Communicator comm = rank.engine.openSession().world();
            seen[rank.number] = execute(comm, program.get(rank.number));
            comm.probe((comm.rank() + 1) % comm.size(), NEVER_SENT);
          };
      simulation =
          new Simulation(new Setup(program.size()), Mode.CHECKED, exhaustive, Tracing.OFF, body)
              .run();
      Optional<Problem> problem = simulation.outcome.problem();
      if (Arrays.stream(seen).allMatch(each -> each != null)) {
        outcomes.add(Arrays.toString(seen));
      } else if (problem.isPresent()) {
        assertThat(problem.get().kind())
            .as(problem.get().description())
            .isEqualTo(Finding.Kind.DEADLOCK);
        outcomes.add(BruteForce.DEADLOCK);
      }
    } while (exhaustive.advance(simulation));
    assertThat(exhaustive.hasDiverged()).isFalse();
    return outcomes;
  }

  private static String execute(Communicator comm, List<Step> steps) {
    StringBuilder seen = new StringBuilder();
    for (int position = 0; position < steps.size(); position++) {
      Step step = steps.get(position);
      Span data = Span.of(new int[] {BruteForce.id(comm.rank(), position)});
      switch (step.action()) {
        case SEND -> comm.send(data, step.peer(), step.tag());
        case POST -> comm.sendAsync(data, step.peer(), step.tag());
        case BARRIER -> comm.barrier();
        case RECEIVE -> seen.append(receive(comm, step.peer(), step.tag()));
        case POLL ->
            seen.append(
                comm.tryProbe(step.peer(), step.tag())
                    .map(found -> receive(comm, found.source(), found.tag()))
                    .orElse("- "));
      }
    }
    return seen.toString();
  }

  private static String receive(Communicator comm, int source, int tag) {
    int[] id = new int[1];
    comm.receive(Span.of(id), source, tag);
    return id[0] + " ";
  }
}
