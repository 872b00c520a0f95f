package dev.tutti.engine.p2p;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.matching.UnexpectedMessage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A look for a message that leaves it where it is. */
final class Probe extends MessageOperation {
  private Status found = Status.NONE;

  Probe(Endpoint endpoint) {
    super(endpoint, null);
  }

  @Override
  protected void begin() {
    found = Status.NONE;
    if (peer == PointToPoint.NO_RANK) {
      complete();
    } else {
      endpoint.mailbox.post(this);
    }
  }

  void found(UnexpectedMessage message) {
    int source = member.group.rankOf(message.source);
    found =
        endpoint.mailbox.statuses.of(
            source, (int) message.tag, message.type, message.bytes / message.type.bytes());
    complete();
  }

  /** Completes the probe if it has found nothing yet. */
  void giveUp() {
    withdraw();
    complete();
  }

  @Override
  public @Nullable String obstacle(boolean blocked) {
    return blocked ? peerObstacle(true, "send") : null;
  }

  @Override
  protected void withdraw() {
    endpoint.mailbox.withdraw(this);
  }

  @Override
  public Status status() {
    return found;
  }

  @Override
  public CallType callType() {
    return CallType.PROBE;
  }

  @Override
  public Optional<Span> input() {
    return Optional.empty();
  }

  @Override
  public Optional<Span> output() {
    return Optional.empty();
  }

  @Override
  protected String describe() {
    return "%s(from %s, %s)"
        .formatted(async ? "tryProbe" : "probe", member.name(peer), describeTag());
  }
}
