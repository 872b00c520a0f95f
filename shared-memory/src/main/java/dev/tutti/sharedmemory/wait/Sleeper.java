package dev.tutti.sharedmemory.wait;

import dev.tutti.sharedmemory.control.ControlFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * Puts a rank to sleep until a peer's {@link Waker} connects to its socket in the job's directory.
 * A socket needs no native call, which would take longer to link than most jobs wait in all.
 *
 * <p>The rank announces each sleep in the control file, polls once more, and only then sleeps. A
 * peer that writes in between finds the announcement. Its own write and read are not fenced, so it
 * can miss one in rare cases, and every sleep has a time limit.
 */
public final class Sleeper implements AutoCloseable {
  private static final int MOST_WAITING_PEERS = 128;

  private final int rank;
  private final ControlFile control;
  private final Selector selector;
  private final ServerSocketChannel socket;
  private long sleeps;
  private boolean isAnnounced;
  private boolean wasWoken;

  public Sleeper(int rank, ControlFile control) throws IOException {
    this.rank = rank;
    this.control = control;
    selector = Selector.open();
    socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    socket.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    try {
      socket.bind(addressOf(rank, control.directory()), MOST_WAITING_PEERS);
    } catch (IOException _) {
      // The path is too long for a socket, or its file system has none. Sleeps then last their
      // time.
      socket.close();
    }
  }

  static UnixDomainSocketAddress addressOf(int rank, Path directory) {
    return UnixDomainSocketAddress.of(directory.resolve("wake-".concat(Integer.toString(rank))));
  }

  /** Announces a sleep or, if one is announced, sleeps. The interrupt flag is kept. */
  public void announceOrSleep(long mostMillis) {
    if (isAnnounced) {
      sleep(mostMillis);
      return;
    }
    if (wasWoken) {
      dropConnections();
    }
    isAnnounced = true;
    control.setSleepNumber(rank, ++sleeps);
  }

  /** Takes back an announcement, because the rank has found work. */
  void stayAwake() {
    if (isAnnounced) {
      isAnnounced = false;
      control.setSleepNumber(rank, ControlFile.AWAKE);
    }
  }

  private void dropConnections() {
    selector.selectedKeys().clear();
    try {
      for (SocketChannel peer = socket.accept(); peer != null; peer = socket.accept()) {
        peer.close();
      }
    } catch (IOException _) {
      // The process has no descriptor to spare. Until it has, its sleeps end at once.
    }
  }

  private void sleep(long mostMillis) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      wasWoken = selector.select(mostMillis) > 0;
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
    if (wasWoken) {
      stayAwake();
    }
  }

  @Override
  public void close() throws IOException {
    try (selector) {
      socket.close();
    }
  }
}
