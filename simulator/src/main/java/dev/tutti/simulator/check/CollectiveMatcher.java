package dev.tutti.simulator.check;

import dev.tutti.engine.call.CallType;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Signature;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.choice.Choices.Choice;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.outcome.Problem;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import dev.tutti.simulator.threads.Scheduler;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that some ranks have started and others not yet. Compares the ranks' calls, and
 * holds the early ones back when a collective is to synchronise.
 */
public final class CollectiveMatcher {
  /** Communicators with the same id have no rank in common, so their first ranks differ. */
  private record Key(int groupId, int firstJobRank, long sequence) {
    static Key of(Call call) {
      return new Key(call.group().id(), call.group().jobRank(0), call.tag());
    }
  }

  private static final class OpenCollective {
    boolean synchronises;
    final Group group;
    final boolean canBeLeftEarly;
    final String[] sourceLines;
    final int firstRank;
    final @Nullable Signature[] signatures;
    int joined;

    OpenCollective(Call first, boolean synchronises) {
      this.synchronises = synchronises;
      firstRank = first.rank();
      group = first.group();
      canBeLeftEarly = first.kind() != CallKind.BARRIER;
      sourceLines = new String[group.size()];
      signatures = new Signature[first.group().size()];
    }

    Optional<Problem> compare(int a, int b) {
      int low = Math.min(a, b);
      int high = Math.max(a, b);
      Signature lower = signatures[low];
      Signature higher = signatures[high];
      if (lower == null || higher == null) {
        return Optional.empty();
      }
      return lower
          .compare(low, higher, high)
          .map(error ->
              new Problem(
                  SimulationFailure.Kind.RANK_FAILED,
                  Finding.Kind.COLLECTIVE_MISMATCH,
                  "" + error.getMessage(),
                  List.of(site(b), site(a)),
                  1,
                  error));
    }

    Site site(int rank) {
      return new Site(group.jobRank(rank), sourceLines[rank]);
    }

    IntStream absent() {
      return IntStream.range(0, group.size())
          .filter(rank -> signatures[rank] == null)
          .map(group::jobRank);
    }

    String call() {
      return Objects.requireNonNull(signatures[firstRank]).callAsNamed();
    }
  }

  private final RunContext run;
  private final Scheduler scheduler;
  private final Map<Key, OpenCollective> open = new LinkedHashMap<>();

  public CollectiveMatcher(RunContext run, Scheduler scheduler) {
    this.run = run;
    this.scheduler = scheduler;
  }

  public void join(RankThread rank, Call call) {
    Key key = Key.of(call);
    OpenCollective started =
        open.computeIfAbsent(
            key, _ -> new OpenCollective(call, !run.choices().whether(Choice.RUN_AHEAD, 0)));
    Signature signature = call.signature().orElseThrow();
    started.signatures[call.rank()] = signature;
    started.sourceLines[call.rank()] = rank.sourceLine;
    if (started.joined == 0 && !started.synchronises) {
      run.log().departure(() -> runningAhead(started));
    }
    Optional<Problem> mismatch = mismatch(started, call, signature);
    if (mismatch.isPresent()) {
      // The others cannot complete the call, so the run is over even if this rank would catch it.
      throw run.outcome().stop(mismatch.get());
    }
    if (++started.joined == started.group.size()) {
      open.remove(key);
      admitAll(started);
    }
  }

  public boolean admits(Call collective) {
    OpenCollective started = open.get(Key.of(collective));
    return started == null || !started.synchronises;
  }

  /** The job's numbers of the ranks that have not started the call, if it is a collective. */
  int[] absentFrom(Call call) {
    OpenCollective started = CallType.of(call).isCollective() ? open.get(Key.of(call)) : null;
    return started == null ? new int[0] : started.absent().toArray();
  }

  /** Offers to stop holding ranks back. Nobody leaves a barrier early, so that would be no use. */
  public void listOptionalMoves(List<Move> moves) {
    open.forEach((key, started) -> {
      if (started.synchronises && started.canBeLeftEarly) {
        Move.Key identity =
            new Move.Key(Move.Kind.RUN_AHEAD, key.firstJobRank, key.sequence, key.groupId);
        moves.add(
            new Move(identity, 0, 0, 0, () -> admitAll(started), () -> runningAhead(started)));
      }
    });
  }

  /** At the end of a run: a collective that some ranks never started. */
  public Optional<Problem> skipped() {
    return open.values().stream()
        .findFirst()
        .map(started -> {
          Site site = started.site(started.firstRank);
          int absent = started.absent().findFirst().orElseThrow();
          String text =
              "rank %d called %s, but rank %d never did"
                  .formatted(site.rank(), started.call(), absent);
          return Problem.found(Finding.Kind.COLLECTIVE_MISMATCH, text, site, new Site(absent, ""));
        });
  }

  private void admitAll(OpenCollective started) {
    for (int member = 0; started.synchronises && member < started.group.size(); member++) {
      scheduler.wake(scheduler.ranks.get(started.group.jobRank(member)));
    }
    started.synchronises = false;
  }

  private static String runningAhead(OpenCollective started) {
    return started.call() + " lets ranks leave before all have started it";
  }

  private static Optional<Problem> mismatch(
      OpenCollective started, Call call, Signature signature) {
    int rank = call.rank();
    Optional<Problem> found = started.compare(started.firstRank, rank);
    if (found.isPresent() || !signature.isUneven()) {
      return found;
    }
    boolean talksOnlyToRoot = call.peer() >= 0 && call.peer() != rank;
    if (talksOnlyToRoot) {
      return started.compare(call.peer(), rank);
    }
    for (int other = 0; other < started.signatures.length && found.isEmpty(); other++) {
      found = started.compare(other, rank);
    }
    return found;
  }
}
