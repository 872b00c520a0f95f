package dev.tutti.engine.matching;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Tells a rank's closed communicators from those that are open, or that only its peers have made so
 * far. Odd ids and even ids each grow, so only the open ones need to be kept. The rare ids that
 * come in any order are all remembered.
 */
public final class OpenCommunicators {
  public static final int FIRST_UNORDERED_ID = 1 << 30;

  private final Set<Integer> open = new HashSet<>(2);

  // By an id's lowest bit.
  private final int[] highest = new int[2];
  private final int[] highestOfEndedSessions = new int[2];

  // The number of sessions that had ended when each was opened.
  private final Map<Integer, Integer> unordered = new HashMap<>(0);
  private int endedSessions;
  // Saves the look-up for all but the first message of a run.
  private int recentlyOpen;

  /** Notes a new communicator. */
  public void open(int id) {
    open.add(id);
    if (id >= FIRST_UNORDERED_ID) {
      unordered.put(id, endedSessions);
    } else {
      highest[id & 1] = id;
    }
  }

  /** Notes that a communicator posts no more receives. */
  public void close(int id) {
    open.remove(id);
    recentlyOpen = 0;
  }

  /** Closes all communicators, as their session ends. */
  public void endSession() {
    open.clear();
    endedSessions++;
    recentlyOpen = 0;
    System.arraycopy(highest, 0, highestOfEndedSessions, 0, highest.length);
  }

  /** Whether the context's communicator is closed. */
  public boolean isClosed(long context) {
    int id = Contexts.communicatorOf(context);
    if (id == recentlyOpen
        || (id >= FIRST_UNORDERED_ID ? !unordered.containsKey(id) : id > highest[id & 1])) {
      return false;
    }
    if (!open.contains(id)) {
      return true;
    }
    recentlyOpen = id;
    return false;
  }

  /** Whether the context's communicator belongs to a session that has ended. */
  public boolean hasSessionEnded(long context) {
    int id = Contexts.communicatorOf(context);
    return id >= FIRST_UNORDERED_ID
        ? unordered.getOrDefault(id, endedSessions) < endedSessions
        : id <= highestOfEndedSessions[id & 1];
  }
}
