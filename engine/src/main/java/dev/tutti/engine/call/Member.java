package dev.tutti.engine.call;

import dev.tutti.PointToPoint;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.spi.Group;
import org.jspecify.annotations.Nullable;

/** A rank as a member of one communicator. */
public final class Member {
  public final CallGuard guard;
  public final Group group;
  public final int rank;

  /** Whether all ranks have attached a device to this communicator, or to its parent before. */
  public boolean hasDevices;

  private final @Nullable Member world;
  private boolean closed;

  /** A member of a world, or of a communicator that comes from the given world. */
  public Member(CallGuard guard, Group group, int jobRank, @Nullable Member world) {
    this.guard = guard;
    this.group = group;
    this.rank = group.rankOf(jobRank);
    this.world = world;
  }

  /** Refuses a call on a rank that is broken, or on a closed communicator. */
  public void requireOpen(Object call) {
    if (guard.isBroken() || isClosed()) {
      guard.requireUnbroken(call);
      throw error(Kind.CLOSED, call, "the communicator is closed");
    }
  }

  public boolean isClosed() {
    return closed || (world != null && world.closed);
  }

  /** Whether this is the given world's member, or comes from it. */
  @SuppressWarnings("ReferenceEquality")
  public boolean belongsTo(Member otherWorld) {
    return this == otherWorld || world == otherWorld;
  }

  public void close() {
    closed = true;
  }

  /** The job's number for a rank of this communicator; wildcards stay as they are. */
  public int jobRank(int peer) {
    return peer < 0 ? peer : group.jobRank(peer);
  }

  /** Names a rank of this communicator, with its number in the job if that differs. */
  public String name(int peer) {
    if (peer == PointToPoint.ANY_SOURCE) {
      return "any rank";
    }
    if (peer == PointToPoint.NO_RANK) {
      return "no rank";
    }
    int jobRank = group.jobRank(peer);
    return "rank " + peer + (jobRank == peer ? "" : " (job rank " + jobRank + ")");
  }

  public TuttiException invalid(Object call, String problem) {
    return error(Kind.INVALID_ARGUMENT, call, problem);
  }

  public TuttiException error(Kind kind, Object call, String problem) {
    return error(kind, call, problem, null);
  }

  public TuttiException error(Kind kind, Object call, String problem, @Nullable Throwable cause) {
    return new TuttiException(kind, call + " on " + name(rank) + ": " + problem, cause);
  }
}
