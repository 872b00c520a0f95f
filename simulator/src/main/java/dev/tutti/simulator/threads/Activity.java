package dev.tutti.simulator.threads;

import java.util.SortedSet;
import java.util.TreeSet;

/** What the ranks have done lately that bears on how a run goes on when none can run. */
public final class Activity {
  /** The ranks that may have moves to offer. */
  public final SortedSet<Integer> deciding = new TreeSet<>();

  /**
   * The polls that have missed since a packet was sent, a rank finished or another move was made.
   */
  public long fruitlessPolls;

  public boolean anyFinished;

  /**
   * Whether a rank has blocked or finished since the blocked ones last looked for finished peers.
   */
  public boolean mayWaitOnFinished;
}
