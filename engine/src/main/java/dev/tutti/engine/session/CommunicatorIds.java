package dev.tutti.engine.session;

import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.matching.OpenCommunicators;
import dev.tutti.engine.spi.Group;
import java.util.function.IntFunction;

/**
 * Gives a rank's communicators their ids, and counts the open ones. Worlds count up in odd ids
 * without communicating. The others take the highest of their ranks' bids, which are even.
 *
 * <p>A bid is normally above all ids that the rank has had, which serves while it makes one
 * communicator at a time. If another thread is making one too, it bids a number of the upper range
 * that no rank ever bids again.
 */
final class CommunicatorIds {
  private static final int HIGHEST_ID = OpenCommunicators.FIRST_UNORDERED_ID - 2;
  private static final int MOST_OPEN = 1 << 16;

  /** Above every id, so that all ranks agree on it and refuse together. */
  private static final int NO_ROOM = Integer.MAX_VALUE;

  private static final int NO_ID = NO_ROOM - 1;

  private final int jobSize;
  private long nextUniqueId;
  private int openBids;
  private int nextWorldId = 1;
  private int nextAgreedId = 2;
  private int open;

  CommunicatorIds(int jobRank, int jobSize) {
    this.jobSize = jobSize;
    nextUniqueId = OpenCommunicators.FIRST_UNORDERED_ID + 2L * jobRank;
  }

  int nextWorldId() {
    return nextWorldId;
  }

  /**
   * Gives this rank's bid for the id of a new communicator to a call that agrees on the highest.
   */
  Group withBid(IntFunction<Group> agreement) {
    int bid = bid();
    openBids++;
    try {
      return agreement.apply(bid);
    } finally {
      openBids--;
    }
  }

  private int bid() {
    if (open >= MOST_OPEN) {
      return NO_ROOM;
    }
    if (openBids == 0) {
      return nextAgreedId > HIGHEST_ID ? NO_ID : nextAgreedId;
    }
    long id = nextUniqueId;
    nextUniqueId += 2L * jobSize;
    return (int) Math.min(id, NO_ID);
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
    if (id == NO_ID || (id % 2 == 1 && id > HIGHEST_ID)) {
      throw caller.error(
          Kind.INVALID_STATE,
          call,
          "the communicator ids are used up: a rank has %d, and %d for those that it makes on several threads at once"
              .formatted(HIGHEST_ID / 2, HIGHEST_ID / 2 / jobSize));
    }
  }

  void opened(Group group) {
    open++;
    if (group.isWorld()) {
      nextWorldId = group.id() + 2;
    } else if (group.id() <= HIGHEST_ID) {
      nextAgreedId = group.id() + 2;
    }
  }

  void closed(int count) {
    open -= count;
  }
}
