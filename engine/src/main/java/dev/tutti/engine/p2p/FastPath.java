package dev.tutti.engine.p2p;

import static dev.tutti.engine.link.Link.NOTHING;

import dev.tutti.Span;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.matching.Peer;
import dev.tutti.engine.progress.PendingCalls;
import org.jspecify.annotations.Nullable;

/**
 * Lets short messages bypass the queues, on a link with a fast lane. A blocking call uses it while
 * the rank has no other thread and nothing else pending that it could overtake or hold up, and an
 * asynchronous send always. Whatever it declines goes the ordinary way, errors included.
 */
public final class FastPath {
  private final Mailbox mailbox;
  private final PendingCalls pending;
  private final CallGuard guard;

  FastPath(Mailbox mailbox, PendingCalls pending, CallGuard guard) {
    this.mailbox = mailbox;
    this.pending = pending;
    this.guard = guard;
  }

  public boolean isAvailable() {
    return pending.isEmpty() && !guard.isShared();
  }

  /** Says whether the message is sent. */
  public boolean send(int jobPeer, long context, long tag, Span data, long index, long count) {
    long bytes = count * data.type().bytes();
    Peer peer = peerFor(jobPeer, data);
    try {
      boolean isSent =
          peer != null
              && peer.canSpend(bytes)
              && peer.link.trySend(context, tag, data, index, count)
              && peer.trySpend(bytes);
      if (isSent && guard.watcher != null) {
        guard.watcher.sent(jobPeer, bytes);
      }
      return isSent;
    } catch (RuntimeException | Error e) {
      guard.breakWith(e);
      throw e;
    }
  }

  /** Returns the number of elements received, or {@link Link#NOTHING}. */
  public long receive(
      int jobPeer, long context, long tag, Span data, long index, long least, long most) {
    Peer peer = peerFor(jobPeer, data);
    if (peer == null || mailbox.hasUnexpected(context, jobPeer, tag)) {
      return NOTHING;
    }
    try {
      long count = peer.link.tryReceive(context, tag, data, index, least, most);
      if (guard.watcher != null && guard.watcher.isSampleDue()) {
        guard.watcher.waitedFor(jobPeer);
      }
      if (count != NOTHING) {
        peer.consumed(count * data.type().bytes());
      }
      return count;
    } catch (RuntimeException | Error e) {
      guard.breakWith(e);
      throw e;
    }
  }

  private @Nullable Peer peerFor(int jobPeer, Span data) {
    Peer peer =
        jobPeer >= 0 && jobPeer != mailbox.self && data.isOnHost()
            ? mailbox.peers.get(jobPeer)
            : null;
    return peer != null && peer.link.hasFastLane() ? peer : null;
  }
}
