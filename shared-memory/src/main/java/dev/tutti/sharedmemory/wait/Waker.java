package dev.tutti.sharedmemory.wait;

import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/** Wakes one peer's {@link Sleeper}. */
public final class Waker {
  private final int peer;
  private final ControlFile control;
  private final UnixDomainSocketAddress address;
  private long lastSleep = ControlFile.AWAKE;

  public Waker(int peer, ControlFile control) {
    this.peer = peer;
    this.control = control;
    address = Sleeper.addressOf(peer, control.directory());
  }

  /** Call this after giving the peer a frame, or room for one. It acts once for each sleep. */
  public void wakeIfAsleep() {
    long sleep = control.sleepNumber(peer);
    if (sleep != ControlFile.AWAKE && sleep != lastSleep) {
      lastSleep = sleep;
      connect();
    }
  }

  private void connect() {
    try (SocketChannel socket = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      // An interrupt would close a blocking channel.
      socket.configureBlocking(false);
      socket.connect(address);
    } catch (IOException _) {
      // The peer has no socket, has exited, or is being woken by many others.
    }
  }
}
