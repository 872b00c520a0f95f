package dev.tutti.engine.p2p;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;

import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.progress.Operation;
import org.jspecify.annotations.Nullable;

/** An operation with a peer and a tag: a send, a receive or a probe. */
abstract class MessageOperation extends Operation {
  final Endpoint endpoint;
  long context;
  int peer;
  int jobPeer;
  long tag;

  MessageOperation(Endpoint endpoint, @Nullable Operation parent) {
    super(endpoint.member, endpoint.progress, parent);
    this.endpoint = endpoint;
  }

  final void address(long context, int peer, long tag) {
    this.context = context;
    this.peer = peer;
    this.jobPeer = member.jobRank(peer);
    this.tag = tag;
  }

  /** Why the peer will never make the matching call, if that is so. */
  final @Nullable String peerObstacle(boolean blocked, String matchingCall) {
    boolean anotherThreadMayCall = member.guard.threads.mayBeSeveral() && !member.isClosed();
    if ((peer == member.rank || peer == ANY_SOURCE) && anotherThreadMayCall) {
      return null;
    }
    if (peer == member.rank) {
      // A task may yet post the other half, but a blocked program cannot.
      return blocked && Contexts.isUsers(context)
          ? "deadlock: it waits for this rank itself, which has started no matching " + matchingCall
          : null;
    }
    if (peer != ANY_SOURCE) {
      return hasFinished(peer)
          ? "it waits for " + member.name(peer) + ", which has finished"
          : null;
    }
    for (int other = 0; other < member.group.size(); other++) {
      if (other != member.rank && !hasFinished(other)) {
        return null;
      }
    }
    return "it waits for any rank, but no other rank is still running";
  }

  final String describeTag() {
    return tag == ANY_TAG && Contexts.isUsers(context) ? "any tag" : "tag " + tag;
  }

  private boolean hasFinished(int other) {
    return progress.hasFinished(member.group.jobRank(other), progress.session);
  }

  @Override
  public final int peer() {
    return peer;
  }

  @Override
  public final long tag() {
    return tag;
  }

  @Override
  public int[] awaitedRanks() {
    return isDone() ? new int[0] : new int[] {jobPeer};
  }
}
