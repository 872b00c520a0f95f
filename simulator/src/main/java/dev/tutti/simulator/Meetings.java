package dev.tutti.simulator;

import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Signature;
import dev.tutti.simulator.Choices.Choice;
import java.util.HashMap;
import java.util.Map;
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
    final boolean synchronises;
    final int firstRank;
    final @Nullable Signature[] signatures;
    int joined;

    Meeting(Call first, boolean synchronises) {
      this.synchronises = synchronises;
      firstRank = first.rank();
      signatures = new Signature[first.group().size()];
    }

    Optional<TuttiException> compare(int a, int b) {
      Signature lower = signatures[Math.min(a, b)];
      Signature higher = signatures[Math.max(a, b)];
      return lower == null || higher == null
          ? Optional.empty()
          : lower.compare(Math.min(a, b), higher, Math.max(a, b));
    }
  }

  private final Simulation simulation;
  private final Map<Key, Meeting> open = new HashMap<>();

  Meetings(Simulation simulation) {
    this.simulation = simulation;
  }

  void join(Rank rank, Call call) {
    simulation.unwindIfFailed();
    Key key = Key.of(call);
    Meeting meeting =
        open.computeIfAbsent(
            key, _ -> new Meeting(call, !simulation.choices.whether(Choice.RUN_AHEAD)));
    Signature signature = call.signature().orElseThrow();
    meeting.signatures[call.rank()] = signature;
    Optional<TuttiException> mismatch = mismatch(meeting, call, signature);
    if (mismatch.isPresent()) {
      // The others cannot complete the call, so the run is over even if this rank would catch it.
      simulation.fail(rank, Failure.thrown(rank.number, mismatch.get()));
      throw mismatch.get();
    }
    Group group = call.group();
    if (++meeting.joined == group.size()) {
      open.remove(key);
      for (int member = 0; meeting.synchronises && member < group.size(); member++) {
        Rank other = simulation.ranks.get(group.jobRank(member));
        simulation.scheduler.wake(other);
      }
    }
  }

  boolean admits(Call collective) {
    Meeting meeting = open.get(Key.of(collective));
    return meeting == null || !meeting.synchronises;
  }

  /** The job's numbers of the ranks that have not started the collective. */
  int[] absentFrom(Call collective) {
    Meeting meeting = open.get(Key.of(collective));
    return meeting == null
        ? new int[0]
        : IntStream.range(0, collective.group().size())
            .filter(rank -> meeting.signatures[rank] == null)
            .map(collective.group()::jobRank)
            .toArray();
  }

  private static Optional<TuttiException> mismatch(
      Meeting meeting, Call call, Signature signature) {
    int rank = call.rank();
    Optional<TuttiException> found = meeting.compare(meeting.firstRank, rank);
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
