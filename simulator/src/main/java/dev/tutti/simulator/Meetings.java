package dev.tutti.simulator;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Signature;
import dev.tutti.simulator.Choices.Choice;
import dev.tutti.simulator.Finding.Site;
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
final class Meetings {
  /** Communicators with the same id have no rank in common, so their first ranks differ. */
  private record Key(int groupId, int firstJobRank, long sequence) {
    static Key of(Call call) {
      return new Key(call.group().id(), call.group().jobRank(0), call.tag());
    }
  }

  private static final class Meeting {
    boolean synchronises;
    final Group group;
    final boolean canBeLeftEarly;
    final String[] sourceLines;
    final int firstRank;
    final @Nullable Signature[] signatures;
    int joined;

    Meeting(Call first, boolean synchronises) {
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
      return Objects.requireNonNull(signatures[firstRank]).call();
    }
  }

  private final Simulation simulation;
  private final Map<Key, Meeting> open = new LinkedHashMap<>();

  Meetings(Simulation simulation) {
    this.simulation = simulation;
  }

  void join(Rank rank, Call call) {
    Key key = Key.of(call);
    Meeting meeting =
        open.computeIfAbsent(
            key, _ -> new Meeting(call, !simulation.choices.whether(Choice.RUN_AHEAD, 0)));
    Signature signature = call.signature().orElseThrow();
    meeting.signatures[call.rank()] = signature;
    meeting.sourceLines[call.rank()] = rank.observer.latestSourceLine();
    if (meeting.joined == 0 && !meeting.synchronises) {
      simulation.log.departure(() -> runningAhead(meeting));
    }
    Optional<Problem> mismatch = mismatch(meeting, call, signature);
    if (mismatch.isPresent()) {
      // The others cannot complete the call, so the run is over even if this rank would catch it.
      throw simulation.stop(mismatch.get());
    }
    if (++meeting.joined == meeting.group.size()) {
      open.remove(key);
      admitAll(meeting);
    }
  }

  boolean admits(Call collective) {
    Meeting meeting = open.get(Key.of(collective));
    return meeting == null || !meeting.synchronises;
  }

  /** The job's numbers of the ranks that have not started the call, if it is a collective. */
  int[] absentFrom(Call call) {
    Meeting meeting = call.kind().isCollective() ? open.get(Key.of(call)) : null;
    return meeting == null ? new int[0] : meeting.absent().toArray();
  }

  /** Offers to stop holding ranks back. Nobody leaves a barrier early, so that would be no use. */
  void listOptionalMoves(List<Move> moves) {
    open.forEach((key, meeting) -> {
      if (meeting.synchronises && meeting.canBeLeftEarly) {
        Move.Key identity =
            new Move.Key(Move.Kind.RUN_AHEAD, key.firstJobRank, key.sequence, key.groupId);
        moves.add(
            new Move(identity, 0, 0, 0, () -> admitAll(meeting), () -> runningAhead(meeting)));
      }
    });
  }

  /** At the end of a run: a collective that some ranks never started. */
  Optional<Problem> skipped() {
    return open.values().stream()
        .findFirst()
        .map(meeting -> {
          Site site = meeting.site(meeting.firstRank);
          int absent = meeting.absent().findFirst().orElseThrow();
          String text =
              "rank %d called %s, but rank %d never did"
                  .formatted(site.rank(), meeting.call(), absent);
          return Problem.found(Finding.Kind.COLLECTIVE_MISMATCH, text, site, new Site(absent, ""));
        });
  }

  private void admitAll(Meeting meeting) {
    for (int member = 0; meeting.synchronises && member < meeting.group.size(); member++) {
      simulation.scheduler.wake(simulation.ranks.get(meeting.group.jobRank(member)));
    }
    meeting.synchronises = false;
  }

  private static String runningAhead(Meeting meeting) {
    return meeting.call() + " lets ranks leave before all have started it";
  }

  private static Optional<Problem> mismatch(Meeting meeting, Call call, Signature signature) {
    int rank = call.rank();
    Optional<Problem> found = meeting.compare(meeting.firstRank, rank);
    if (found.isPresent() || !signature.isUneven()) {
      return found;
    }
    boolean talksOnlyToRoot = call.peer() >= 0 && call.peer() != rank;
    if (talksOnlyToRoot) {
      return meeting.compare(call.peer(), rank);
    }
    for (int other = 0; other < meeting.signatures.length && found.isEmpty(); other++) {
      found = meeting.compare(other, rank);
    }
    return found;
  }
}
