package dev.tutti.simulator.run;

import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.threads.Activity;
import dev.tutti.simulator.threads.RankThread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The moves that the ranks offer, in order. Only a rank that has changed is asked again, so finding
 * the next move does not take longer with more ranks.
 */
final class OpenMoves {
  /** The position is among its rank's moves. */
  private record Entry(Move move, int position) {}

  private static final Comparator<Entry> PLAIN_ORDER =
      Comparator.comparing(Entry::move, Move.PLAIN_ORDER).thenComparingInt(Entry::position);
  private static final Comparator<Entry> IN_TIME =
      Comparator.<Entry>comparingLong(entry -> entry.move.nanos()).thenComparing(PLAIN_ORDER);

  private final List<Rank> ranks;
  private final Activity activity;
  private final Comparator<Entry> order;
  private final NavigableSet<Entry> progress;
  private final NavigableSet<Entry> misses;
  private final Map<Integer, List<Move>> byRank = new HashMap<>();

  /** The order is the plain schedule's, or else that of virtual time. */
  OpenMoves(List<Rank> ranks, Activity activity, boolean isTimed) {
    this.ranks = ranks;
    this.activity = activity;
    order = isTimed ? IN_TIME : PLAIN_ORDER;
    progress = new TreeSet<>(order);
    misses = new TreeSet<>(order);
  }

  void refresh() {
    for (RankThread rank = activity.nextChanged(); rank != null; rank = activity.nextChanged()) {
      List<Move> old = byRank.isEmpty() ? null : byRank.remove(rank.number);
      for (int i = 0; old != null && i < old.size(); i++) {
        setOf(old.get(i)).remove(new Entry(old.get(i), i));
      }
      RankObserver observer = ranks.get(rank.number).observer;
      if (observer.mayHaveMoves()) {
        List<Move> moves = new ArrayList<>();
        observer.listMoves(moves);
        for (int i = 0; i < moves.size(); i++) {
          setOf(moves.get(i)).add(new Entry(moves.get(i), i));
        }
        byRank.put(rank.number, moves);
      }
    }
  }

  boolean canProgress() {
    return !progress.isEmpty();
  }

  boolean canMiss() {
    return !misses.isEmpty();
  }

  boolean isEmpty() {
    return !canProgress() && !canMiss();
  }

  /** There is some move. */
  Move first() {
    boolean isMiss =
        !canProgress() || (canMiss() && order.compare(misses.first(), progress.first()) < 0);
    return isMiss ? firstMiss() : progress.first().move;
  }

  Move firstMiss() {
    return misses.first().move;
  }

  /** A new list, with the misses last. */
  List<Move> toList() {
    List<Move> moves = new ArrayList<>(progress.size() + misses.size());
    progress.forEach(entry -> moves.add(entry.move));
    misses.forEach(entry -> moves.add(entry.move));
    return moves;
  }

  private NavigableSet<Entry> setOf(Move move) {
    return move.isMiss() ? misses : progress;
  }
}
