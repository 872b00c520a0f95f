package dev.tutti.engine;

import dev.tutti.PointToPoint;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.matching.Arrival;
import dev.tutti.engine.spi.CallKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A look for a message that leaves it where it is. */
final class Probe extends Addressed {
  private Status found = Status.NONE;

  Probe(Member member) {
    super(member, null);
  }

  @Override
  void begin() {
    found = Status.NONE;
    if (peer == PointToPoint.NO_RANK) {
      complete();
    } else {
      member.state.mailbox.post(this);
    }
  }

  void found(Arrival message) {
    int source = member.group.rankOf(message.source);
    found =
        member.state.status(
            source, (int) message.tag, message.type, message.bytes / message.type.bytes());
    complete();
  }

  /** Completes the probe if it has found nothing yet. */
  void giveUp() {
    withdraw();
    complete();
  }

  @Override
  @Nullable String obstacle(boolean blocked) {
    return blocked ? peerObstacle(true, "send") : null;
  }

  @Override
  void withdraw() {
    member.state.mailbox.withdrawProbe();
  }

  @Override
  public Status status() {
    return found;
  }

  @Override
  public CallKind kind() {
    return CallKind.PROBE;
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
  public String toString() {
    return "%s(from %s, %s)"
        .formatted(async ? "tryProbe" : "probe", member.name(peer), describeTag());
  }
}
