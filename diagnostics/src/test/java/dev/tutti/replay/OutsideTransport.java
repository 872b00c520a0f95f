package dev.tutti.replay;

import dev.tutti.TransportInfo;
import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.Transport;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;
import java.util.concurrent.locks.LockSupport;

/**
 * A transport of one rank, written on the interfaces of release 0.1.0 with no word of diagnostics.
 */
public final class OutsideTransport implements Provider, Transport {
  static final String NAME = "outside";

  private Engine engine;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Session open() {
    if (engine == null) {
      engine = new Engine(this, EngineSettings.fromSystemProperties());
    }
    return engine.openSession();
  }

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
    return new TransportInfo(NAME, "a third party", "1");
  }

  @Override
  public boolean carriesInline(Outgoing message) {
    return true;
  }

  @Override
  public void send(Outgoing message) {
    throw new AssertionError("there is no peer");
  }

  @Override
  public void offer(Outgoing message) {
    send(message);
  }

  @Override
  public void fetch(int source, long transfer, Payload target) {
    throw new AssertionError("there is no peer");
  }

  @Override
  public boolean poll(Inbox inbox) {
    return false;
  }

  /** The engine is never told to look for what cannot come, so such a wait lasts. */
  @Override
  public boolean idle(long attempt) {
    LockSupport.parkNanos(1_000_000);
    return false;
  }

  @Override
  public void finish(int session, Inbox inbox) {}

  @Override
  public boolean hasFinished(int peer, int session) {
    return false;
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return new IllegalStateException(failure.report());
  }
}
