package dev.tutti.engine.p2p;

import dev.tutti.ElementType;
import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.matching.PostedReceives.Posting;
import dev.tutti.engine.progress.Operation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A place for one message on its way in. */
public final class Receive extends Transfer {
  final Posting<Receive> posting = new Posting<>(this);

  /** Whether it has no span until it knows its message. */
  boolean allocates;

  /** As in {@link dev.tutti.engine.call.Invocation#matchesBytes}. */
  boolean matchesBytes;

  private boolean matched;
  private int matchedJobRank;
  private long matchedTag;
  private boolean isOfOtherType;
  private long acceptedBytes;
  private @Nullable TuttiException refusal;

  public Receive(Endpoint endpoint, @Nullable Operation parent) {
    super(endpoint, parent);
  }

  @Override
  protected void begin() {
    matched = false;
    if (peer == PointToPoint.NO_RANK || (!allocates && triesFastPath() && takeFromFastPath())) {
      complete();
    } else {
      endpoint.mailbox.post(this);
    }
  }

  private boolean takeFromFastPath() {
    long taken =
        tag == PointToPoint.ANY_TAG
            ? Link.NOTHING
            : endpoint.fastPath.receive(jobPeer, context, tag, span, index, 0, count);
    if (taken != Link.NOTHING) {
      match(jobPeer, tag, type(), taken * type().bytes());
    }
    return matched;
  }

  /** The elements that the matched message fills. */
  public Span elements() {
    return span.slice(index, elements(acceptedBytes));
  }

  /**
   * Takes an envelope. If the message does not fit, {@link #byteSize} is 0 and {@link #done} fails.
   */
  void match(int jobSource, long messageTag, ElementType messageType, long bytes) {
    matched = true;
    matchedJobRank = jobSource;
    matchedTag = messageTag;
    if (allocates && !allocate(messageType, bytes / messageType.bytes())) {
      return;
    }
    isOfOtherType = messageType != type();
    long room = count * type().bytes();
    boolean isAlike = !isOfOtherType || (matchesBytes && takesAsBytes(messageType, bytes));
    boolean fits = isAlike && (parent == null ? bytes <= room : bytes == room);
    acceptedBytes = fits ? bytes : 0;
    if (!fits) {
      refusal = refuse(messageType, bytes / messageType.bytes(), isAlike);
    }
  }

  private boolean takesAsBytes(ElementType messageType, long bytes) {
    return bytes % type().bytes() == 0
        && (bytes == 0 || messageType == ElementType.BYTE || type() == ElementType.BYTE);
  }

  private boolean allocate(ElementType messageType, long length) {
    try {
      span = Span.zeros(messageType, length);
      count = length;
      return true;
    } catch (OutOfMemoryError e) {
      String problem = "there is no room for its %s[%d]".formatted(messageType, length);
      refusal = member.error(Kind.RANK_FAILED, toString(), problem, e);
      return false;
    }
  }

  public boolean isMatched() {
    return matched;
  }

  /** Whether the matched message has another element type than the span. */
  public boolean isOfOtherType() {
    return isOfOtherType;
  }

  @Override
  protected @Nullable Span allocated() {
    return allocates ? span : null;
  }

  private TuttiException refuse(ElementType messageType, long messageCount, boolean isAlike) {
    String call = outermost().toString();
    String source = member.name(member.group.rankOf(matchedJobRank));
    String sent = messageType + "[" + messageCount + "]";
    String room = type() + "[" + count + "]";
    if (outermost().callType().isCollective()) {
      return member.error(
          Kind.COLLECTIVE_MISMATCH,
          call,
          "%s sent %s where %s was due, so the ranks disagree on this collective; --checked shows both calls"
              .formatted(source, sent, room));
    }
    return member.error(
        isAlike ? Kind.TRUNCATION : Kind.TYPE_MISMATCH,
        call,
        "the message from %s with tag %d is %s, but the span is %s"
            .formatted(source, matchedTag, sent, room));
  }

  @Override
  public boolean cancel() {
    boolean cancelled = endpoint.mailbox.withdraw(this);
    if (cancelled) {
      complete();
    }
    return cancelled;
  }

  @Override
  public @Nullable String obstacle(boolean blocked) {
    // A program that only tests a receive may be about to cancel it.
    return matched || (!blocked && parent == null) ? null : peerObstacle(blocked, "send");
  }

  @Override
  protected void withdraw() {
    endpoint.mailbox.withdraw(this);
    closeConveyor();
    if (link != null) {
      progress.abandoned.add(this);
    }
  }

  @Override
  public long byteSize() {
    return acceptedBytes;
  }

  @Override
  public void done() {
    leaveLink();
    closeConveyor();
    if (refusal == null) {
      complete();
    } else {
      fail(refusal);
    }
  }

  @Override
  public Status status() {
    return matched && refusal == null
        ? endpoint.mailbox.statuses.of(
            member.group.rankOf(matchedJobRank), (int) matchedTag, type(), elements(acceptedBytes))
        : Status.NONE;
  }

  @Override
  public CallType callType() {
    return CallType.RECEIVE;
  }

  @Override
  public Optional<Span> input() {
    return Optional.empty();
  }

  @Override
  public Optional<Span> output() {
    return Optional.of(span);
  }

  @Override
  protected String describe() {
    String room = allocates ? "" : type() + "[" + count + "], ";
    return "receive(" + room + "from " + member.name(peer) + ", " + describeTag() + ")";
  }
}
