package dev.tutti.engine.session;

import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.spi.Group;

/**
 * Gives a rank's communicators their ids, and counts the open ones. Worlds count up in odd ids
 * without communicating. The others agree on an even one.
 */
final class CommunicatorIds {
  private static final int HIGHEST_ID = Integer.MAX_VALUE - 2;
  private static final int MOST_OPEN = 1 << 16;

  /** Above every id, so that all ranks agree on it and refuse together. */
  private static final int NO_ROOM = Integer.MAX_VALUE;

  private int nextWorldId = 1;
  private int nextAgreedId = 2;
  private int open;

  int nextWorldId() {
    return nextWorldId;
  }

  /** This rank's bid for the id of a new communicator. The highest wins. */
  int bid() {
    return open >= MOST_OPEN ? NO_ROOM : nextAgreedId;
  }

  /** Refuses a communicator for which this rank, or another that has bid, has no room. */
  void requireRoom(Member caller, CallType call, int id) {
    if (open >= MOST_OPEN || id == NO_ROOM) {
      throw caller.error(
          Kind.INVALID_STATE,
          call,
          "%s has %d communicators open, which is the limit; close those that are no longer used"
              .formatted(open >= MOST_OPEN ? "this rank" : "another rank", MOST_OPEN));
    }
    if (id > HIGHEST_ID) {
      throw caller.error(
          Kind.INVALID_STATE, call, "all " + HIGHEST_ID / 2 + " communicator ids are used");
    }
  }

  void opened(Group group) {
    open++;
    if (group.isWorld()) {
      nextWorldId = group.id() + 2;
    } else {
      nextAgreedId = group.id() + 2;
    }
  }

  void closed(int count) {
    open -= count;
  }
}
