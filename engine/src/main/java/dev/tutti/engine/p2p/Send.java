package dev.tutti.engine.p2p;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.matching.UnexpectedMessage;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.spi.Outgoing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One message on its way out. */
public final class Send extends Transfer implements Outgoing {
  /** Where a send to this rank itself waits for its receive. */
  @Nullable UnexpectedMessage ownMessage;

  /** If a {@link Bypass} may move the payload: what it wants done when the send is over. */
  public @Nullable Runnable endOfBypass;

  /** Whether it is always offered, and so ends only once a receive has matched it. */
  boolean isSynchronous;

  public Send(Endpoint endpoint, @Nullable Operation parent) {
    super(endpoint, parent);
  }

  @Override
  protected void begin() {
    if (peer == PointToPoint.NO_RANK
        || (triesFastPath() && endpoint.fastPath.send(jobPeer, context, tag, span, index, count))) {
      complete();
    } else {
      if (member.guard.watcher != null) {
        member.guard.watcher.sent(jobPeer, byteSize());
      }
      endpoint.mailbox.post(this);
    }
  }

  /** A link keeps the order of sends, so one that does not block need not wait its turn. */
  @Override
  boolean triesFastPath() {
    return !isSynchronous && (outermost().async || super.triesFastPath());
  }

  @Override
  public @Nullable String obstacle(boolean blocked) {
    return peerObstacle(blocked, "receive");
  }

  @Override
  protected void withdraw() {
    endpoint.mailbox.withdraw(this);
    releaseSpan();
    if (parent != null && link != null) {
      progress.abandoned.add(this);
    }
  }

  /** The transport keeps a send that its destination never fetches, but need not keep its data. */
  @Override
  protected void failureAnnounced() {
    if (parent == null) {
      span = Span.zeros(type(), 0);
    }
  }

  public boolean isOnHost() {
    return span.isOnHost();
  }

  /** The elements that it sends. */
  public Span elements() {
    return span.slice(index, count);
  }

  @Override
  public int destination() {
    return jobPeer;
  }

  @Override
  public long context() {
    return context;
  }

  @Override
  public boolean isSynchronous() {
    return isSynchronous;
  }

  @Override
  public boolean isAwaited() {
    return !outermost().async;
  }

  @Override
  public long byteSize() {
    return count * type().bytes();
  }

  @Override
  public void done() {
    ownMessage = null;
    leaveLink();
    releaseSpan();
    complete();
  }

  @Override
  public boolean hasShortcut() {
    return endOfBypass != null;
  }

  @Override
  public boolean mayBeAbandoned() {
    return parent != null;
  }

  private void releaseSpan() {
    closeConveyor();
    if (endOfBypass != null) {
      endOfBypass.run();
      endOfBypass = null;
    }
  }

  @Override
  public CallType callType() {
    return CallType.SEND;
  }

  @Override
  public Optional<Span> input() {
    return Optional.of(span);
  }

  @Override
  public Optional<Span> output() {
    return Optional.empty();
  }

  @Override
  protected String describe() {
    CallType call = isSynchronous ? CallType.SEND_SYNCHRONOUS : CallType.SEND;
    return call
        + "("
        + type()
        + "["
        + count
        + "], to "
        + member.name(peer)
        + ", "
        + describeTag()
        + ")";
  }
}
