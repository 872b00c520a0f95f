package dev.tutti.gpu.direct;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.gpu.Route;
import dev.tutti.gpu.Route.Path;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.cuda.ForeignMemory.Allocation;
import dev.tutti.gpu.memory.DeviceMemory;
import dev.tutti.gpu.memory.DeviceSpace;
import dev.tutti.gpu.staging.View;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Shortcut;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/**
 * A rank's device memory, and its shortcuts to the other ranks of its host. A receiver copies from
 * the sender's memory by IPC, or else pulls through a relay, or else leaves it to the transport.
 */
public final class DeviceShortcut implements Shortcut {
  private static final long CLOSE_PATIENCE_NANOS = 500_000_000;

  private final Device device;
  private final RouteTable routes;
  private final Exports exports;
  private final Imports imports;
  private final RelayedSends sends;
  private final RelayedReceives receives;
  private final DeviceSpace space;
  private final Courier courier;
  private final Set<Integer> gone = new HashSet<>();
  private long nextSerial;

  /**
   * Attaches a device to a channel.
   *
   * @param expected the route to each rank, until it fails
   */
  public DeviceShortcut(
      Device device, Channel channel, long chunkBytes, IntFunction<Route> expected) {
    this.device = device;
    routes = new RouteTable(expected);
    exports = new Exports(device.sharing(), () -> nextSerial);
    imports = new Imports(device.sharing());
    sends = new RelayedSends(device);
    receives = new RelayedReceives(device, routes, chunkBytes);
    space = new DeviceSpace(device, chunkBytes, this::whenUnshared);
    courier = channel.attach(this);
  }

  /** How large messages come from a rank. */
  public Route route(int rank) {
    return courier
        .whyUnused()
        .map(reason -> new Route(Path.TRANSPORT, reason))
        .orElseGet(() -> routes.latest(rank));
  }

  /** How many messages this rank has put on a path. */
  public long messagesOn(Path path) {
    return routes.messagesOn(path);
  }

  /** Frees the program's memory, once no other process has it mapped. */
  public void free(DeviceMemory memory) {
    Allocation allocation = memory.allocation();
    courier.requireUnused(
        "Gpu.free",
        used ->
            used.equals(memory)
                || (used instanceof DeviceMemory other
                    && other.allocation().equals(allocation)
                    && exports.isShared(allocation)));
    recall("Gpu.free", exports.isShared(allocation), () -> space.free(memory), () -> false);
  }

  /**
   * Frees everything that no other process has mapped, and the rest when that lets go. It waits
   * only briefly, as an exception may be on its way to end the job.
   */
  public void close() {
    courier.requireUnused("Gpu.close", used -> used.space().equals(space));
    long start = System.nanoTime();
    recall(
        "Gpu.close",
        exports.isAnyShared(),
        () -> exports.recallAll(courier),
        () -> System.nanoTime() - start > CLOSE_PATIENCE_NANOS);
    try {
      imports.close();
      sends.close();
      receives.close();
      space.close();
    } finally {
      detachIfOver();
    }
  }

  @Override
  public DeviceSpace space() {
    return space;
  }

  @Override
  public Optional<Ticket> issue(Span message, int destination) {
    Route route = routes.best(destination);
    if (route.path() == Path.TRANSPORT
        || gone.contains(destination)
        || !TicketContents.canDescribe(message)) {
      routes.count(Path.TRANSPORT);
      return Optional.empty();
    }
    View view = space.ready(message, 0, message.length());
    Allocation allocation = ((DeviceMemory) message.memory()).allocation();
    IpcHandle handle =
        route.path() == Path.DIRECT
            ? exports.handleFor(destination, allocation)
            : IpcHandle.none(route.reason());
    TicketContents descriptor = new TicketContents(nextSerial++, allocation, view, handle);
    sends.add(descriptor.serial(), view);
    return Optional.of(
        new Ticket() {
          @Override
          public long[] words() {
            return descriptor.words();
          }

          @Override
          public void expire() {
            sends.remove(descriptor.serial());
          }
        });
  }

  @Override
  public void pull(int source, long[] ticket, Delivery delivery) {
    Span span = delivery.target();
    View target = space.ready(span, 0, span.length());
    TicketContents message = TicketContents.read(ticket, target.elementBytes());
    routes.begin(source, message.handle());
    Optional<View> mapped = map(source, message);
    if (mapped.isPresent()) {
      device.copy(mapped.get(), target, span.byteSize());
      device.finish();
      routes.count(Path.DIRECT);
      delivery.end(true);
    } else if (routes.bestPath(source) == Path.TRANSPORT) {
      routes.count(Path.TRANSPORT);
      delivery.end(false);
    } else {
      receives.start(courier, source, message.serial(), target, delivery);
    }
  }

  @Override
  public void heard(int source, long[] note) {
    switch ((int) note[0]) {
      case Notes.FORGET -> {
        imports.recalled(source, note[1], note[2]);
        courier.tell(source, Notes.FORGOTTEN, note[1]);
      }
      case Notes.FORGOTTEN -> exports.forgotten(source, note[1]);
      case Notes.WANTED -> sends.serve(courier, source, note);
      case Notes.READY -> receives.answered(source, note[1], true);
      case Notes.REFUSED -> {
        if (note.length > 2) {
          routes.giveUp(
              source,
              Path.SHARED,
              "the sender cannot map this rank's shared buffer: " + Notes.textOf(note, 2));
        }
        receives.answered(source, note[1], false);
      }
      default -> throw new IllegalArgumentException("rank " + source + " sent note " + note[0]);
    }
    detachIfOver();
  }

  @Override
  public void gone(int rank) {
    gone.add(rank);
    exports.gone(rank);
    receives.gone(rank);
    detachIfOver();
  }

  @Override
  public void endSession() {
    imports.close();
  }

  private void detachIfOver() {
    if (!space.isOpen() && !exports.isAnyShared()) {
      courier.detach();
    }
  }

  private Optional<View> map(int source, TicketContents message) {
    if (routes.latest(source).path() != Path.DIRECT || imports.mayBeStale(source, message)) {
      return Optional.empty();
    }
    try {
      return Optional.of(imports.viewOf(source, message));
    } catch (TuttiException e) {
      routes.giveUp(source, Path.DIRECT, "" + e.getMessage());
      return Optional.empty();
    }
  }

  private void whenUnshared(Allocation allocation, Runnable action) {
    exports.recall(courier, allocation.id(), action);
  }

  /** Runs what starts recalls. If it involves other ranks, that is a call, which waits for them. */
  private void recall(
      String call, boolean involvesOthers, Runnable start, BooleanSupplier givesUp) {
    if (involvesOthers) {
      courier.await(call, start, () -> exports.isSettled(courier) || givesUp.getAsBoolean());
    } else {
      start.run();
    }
  }
}
