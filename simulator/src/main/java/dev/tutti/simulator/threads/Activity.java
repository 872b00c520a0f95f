package dev.tutti.simulator.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What the ranks have done lately that bears on how a run goes on when none can run. */
public final class Activity {
  private final Deque<RankThread> changed = new ArrayDeque<>();

  /**
   * The polls that have missed since a packet was sent, a rank finished or another move was made.
   */
  public long fruitlessPolls;

  public boolean anyFinished;

  /** Those that communicate, and sleeps. The watchdog reads it too, and may see an older count. */
  public long calls;

  public long bytesSent;

  // What a search of schedules does not cover.
  public boolean hasSeveralCallers;
  public boolean hasReadClock;
  public boolean hasSkippedOrders;
  public boolean hasStoppedWatching;

  public boolean anyOpened;

  /**
   * Whether a rank has blocked or finished since the blocked ones last looked for finished peers.
   */
  public boolean mayWaitOnFinished;

  /** Notes that a rank may now offer other moves. */
  public void changed(RankThread rank) {
    if (!rank.hasChanged) {
      rank.hasChanged = true;
      changed.add(rank);
    }
  }

  /** Takes one of the ranks that have changed. */
  public @Nullable RankThread nextChanged() {
    RankThread rank = changed.poll();
    if (rank != null) {
      rank.hasChanged = false;
    }
    return rank;
  }
}
