package dev.tutti.engine.matching;

/** A context is a communicator's id in the upper half of a long, and a channel in the lower. */
public final class Contexts {
  /** The channel of users' messages, the only one with wildcards. */
  public static final int USER = 0;

  /** The channel of collectives. */
  public static final int COLLECTIVE = 1;

  /** The first channel given to a library. */
  public static final int FIRST_PRIVATE = 2;

  /** The channel on which some ranks agree on a communicator of their own. No library gets it. */
  public static final int SUBSETS = Integer.MAX_VALUE;

  private Contexts() {}

  /** The context of a communicator's channel. */
  public static long of(int communicatorId, int channel) {
    return ((long) communicatorId << Integer.SIZE) | channel;
  }

  /** The id of a context's communicator. */
  public static int communicatorOf(long context) {
    return (int) (context >>> Integer.SIZE);
  }

  /** Whether users' messages travel in it. */
  public static boolean isUsers(long context) {
    return (int) context == USER;
  }
}
