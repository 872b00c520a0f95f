package dev.tutti.gpu.direct;

import dev.tutti.gpu.Route;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.staging.PinnedPool;
import dev.tutti.gpu.staging.View;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Shortcut.Delivery;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pulls messages through relays, each with a few parts under way. While this rank's GPU takes one
 * part, the sender's gives the next.
 */
final class RelayedReceives {
  private static final int SLOTS = 3;
  private static final int MOST_RELAYS = 8;

  private record Key(int source, long serial) {}

  private final Device device;
  private final RouteTable routes;
  private final long chunkBytes;
  private final List<Relay> relays = new ArrayList<>();
  private final ArrayDeque<Relay> spare = new ArrayDeque<>();
  private final Map<Key, Pull> pulls = new HashMap<>();

  RelayedReceives(Device device, RouteTable routes, long chunkBytes) {
    this.device = device;
    this.routes = routes;
    this.chunkBytes = chunkBytes;
  }

  void start(Courier courier, int source, long serial, View target, Delivery delivery) {
    if (spare.isEmpty() && relays.size() < MOST_RELAYS) {
      try {
        relays.add(Relay.create(device.sharing(), SLOTS * chunkBytes));
        spare.add(relays.getLast());
      } catch (IOException e) {
        routes.giveUp(source, Route.Path.SHARED, "no shared buffer: " + e.getMessage());
      }
    }
    if (spare.isEmpty()) {
      routes.count(Route.Path.TRANSPORT);
      delivery.end(false);
      return;
    }
    Pull pull = new Pull(courier, new Key(source, serial), spare.removeLast(), target, delivery);
    pulls.put(pull.key, pull);
    pull.ask();
  }

  void answered(int source, long serial, boolean ready) {
    Pull pull = pulls.get(new Key(source, serial));
    if (pull != null) { // It may have been abandoned.
      pull.take(ready);
    }
  }

  /** The transport completes what a rank that has left will not. */
  void gone(int source) {
    pulls.values().stream().filter(p -> p.key.source == source).toList().forEach(Pull::abandon);
  }

  void close() {
    List.copyOf(pulls.values()).forEach(Pull::abandon);
    relays.forEach(Relay::destroy);
  }

  private final class Pull {
    final Key key;

    private final Courier courier;
    private final Relay relay;
    private final View target;
    private final Delivery delivery;
    private final long bytes;
    private final long stepBytes;
    private final long parts;
    private long asked;
    private long answered;
    private boolean refused;

    Pull(Courier courier, Key key, Relay relay, View target, Delivery delivery) {
      this.courier = courier;
      this.key = key;
      this.relay = relay;
      this.target = target;
      this.delivery = delivery;
      bytes = delivery.target().byteSize();
      stepBytes = PinnedPool.stepBytes(bytes, chunkBytes);
      parts = Math.ceilDiv(bytes, stepBytes);
    }

    void ask() {
      Relay.Name name = relay.name;
      for (; !refused && asked < parts && asked - answered < SLOTS; asked++) {
        courier.tell(
            key.source,
            Notes.WANTED,
            key.serial,
            asked * stepBytes,
            bytesOf(asked),
            placeOf(asked),
            name.pid(),
            name.descriptor(),
            name.token(),
            name.bytes());
      }
    }

    void take(boolean ready) {
      refused |= !ready;
      if (!refused && delivery.isWanted()) {
        View part = relay.viewAt(placeOf(answered), target.elementBytes());
        device.copy(part, target.skip(answered * stepBytes), bytesOf(answered));
        device.finish();
      }
      answered++;
      ask();
      if (answered == asked) {
        end();
      }
    }

    void abandon() {
      refused = true;
      end();
    }

    private void end() {
      pulls.remove(key);
      spare.add(relay);
      routes.count(refused ? Route.Path.TRANSPORT : Route.Path.SHARED);
      delivery.end(!refused);
    }

    private long bytesOf(long part) {
      return Math.min(stepBytes, bytes - part * stepBytes);
    }

    private long placeOf(long part) {
      return part % SLOTS * chunkBytes;
    }
  }
}
