package dev.tutti.engine.solo;

import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.version.Version;
import java.util.concurrent.locks.LockSupport;

/** A job of one rank. The engine delivers a rank's messages to itself, so nothing travels. */
final class SoloTransport implements Membership, Links, Link, Host, IdleStrategy {
  private static final int SPINS = 1000;
  private static final int PATIENT_SLEEPS = 40;
  private static final long SLEEP_NANOS = 1_000_000;

  static final String NAME = "solo";
  private static final int MOST_INLINE_BYTES = 16 << 10;

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public TransportInfo info() {
    return Version.ofBuiltIn(NAME);
  }

  @Override
  public Link to(int peer) {
    return this;
  }

  @Override
  public boolean carriesInline(Outgoing message) {
    return message.byteSize() <= MOST_INLINE_BYTES;
  }

  @Override
  public void send(Outgoing message) {
    throw noSuchPeer(message.destination());
  }

  @Override
  public void offer(Outgoing message) {
    throw noSuchPeer(message.destination());
  }

  @Override
  public void fetch(long transfer, Payload target) {
    throw noSuchPeer(0);
  }

  @Override
  public boolean poll(Inbox inbox) {
    return false;
  }

  /** Only another thread of this rank can end a wait, and it gets a moment to show itself. */
  @Override
  public boolean idle(long attempt) {
    if (attempt < SPINS) {
      Thread.onSpinWait();
      return false;
    }
    LockSupport.parkNanos(SLEEP_NANOS);
    return attempt >= SPINS + PATIENT_SLEEPS;
  }

  @Override
  public void finish(int session, Inbox inbox) {}

  @Override
  public boolean hasFinished(int peer, int session) {
    throw noSuchPeer(peer);
  }

  /** An exception can reach the caller as in any serial program, but a status needs an exit. */
  @Override
  public RuntimeException abort(Failure failure) {
    if (failure.cause().isEmpty()) {
      System.err.println(failure.report());
      System.exit(failure.status());
    }
    Throwable cause = failure.cause().orElseThrow();
    TuttiException.Kind kind =
        cause instanceof TuttiException own ? own.kind() : TuttiException.Kind.RANK_FAILED;
    return new TuttiException(kind, failure.summary(), cause);
  }

  private static IllegalArgumentException noSuchPeer(int peer) {
    return new IllegalArgumentException("a job of one rank has no peer " + peer);
  }
}
