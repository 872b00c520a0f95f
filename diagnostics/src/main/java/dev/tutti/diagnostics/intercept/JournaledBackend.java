package dev.tutti.diagnostics.intercept;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TransportInfo;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import dev.tutti.spi.Channel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes a communicator's calls to a recorder, which also makes them on the live backend, or to a
 * replayer, which has none.
 */
public final class JournaledBackend implements Backend {
  private final JournaledWorld world;
  private final CallHandler handler;
  private final @Nullable Backend live;
  private final long number;
  private final int rank;
  private final int size;
  private final boolean isWorld;

  private JournaledBackend(JournaledWorld world, JournalCall call, Supplier<Backend> maker) {
    AtomicReference<@Nullable Backend> made = new AtomicReference<>();
    List<Long> place =
        world.handler.ask(
            call,
            () -> {
              Backend backend = maker.get();
              made.set(backend);
              return List.of((long) backend.rank(), (long) backend.size());
            });
    this.world = world;
    handler = world.handler;
    live = made.get();
    number = call.own.number;
    rank = place.get(0).intValue();
    size = place.get(1).intValue();
    isWorld = call.method == CallType.OPEN;
  }

  /** Makes the call {@code Tutti.open}. Only a recorder asks for the live backend. */
  public static Backend open(
      CallHandler handler, String host, TransportInfo transport, Supplier<Backend> live) {
    return new JournaledBackend(
        new JournaledWorld(handler, host, transport), new JournalCall(CallType.OPEN, 0), live);
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public CallGuard guard() {
    return handler.guard;
  }

  @Override
  public @Nullable Status message(Invocation call) {
    JournalCall entry = JournalCall.of(call, number, rank);
    List<Long> found =
        handler.ask(
            entry,
            () -> {
              Status status = live().message(call);
              if (entry.own.allocates) {
                entry.own.allocated((Span) requireNonNull(call.receive));
              }
              if (status != null && !call.type.isSend()) {
                entry.own.complete(status);
              }
              return call.type == CallType.TRY_PROBE
                  ? List.of(status == null ? 0L : 1L)
                  : List.of();
            });
    if (entry.own.allocates) {
      call.receive = entry.own.filled.getFirst();
    }
    return found.contains(0L) ? null : entry.own.status;
  }

  @Override
  public void collective(Invocation call) {
    JournalCall entry = JournalCall.of(call, number, rank);
    handler.run(
        entry,
        () -> {
          live().collective(call);
          if (!entry.own.filled.isEmpty()) {
            entry.own.complete(Status.NONE);
          }
        });
  }

  @Override
  public Request request(Invocation call) {
    JournalCall entry = JournalCall.of(call, number, rank);
    return call.isAsync
        ? JournaledRequest.start(world, entry.async(), () -> live().request(call))
        : JournaledRequest.prepare(
            world, entry.declaration(null), () -> (PersistentRequest) live().request(call));
  }

  @Override
  public Backend derive(Invocation call) {
    return new JournaledBackend(
        world, JournalCall.of(call, number, rank), () -> live().derive(call));
  }

  @Override
  public int translateRank(int rank, Backend other) {
    JournaledBackend target = (JournaledBackend) other;
    return handler
        .ask(
            new JournalCall(CallType.TRANSLATE_RANK, number, rank, target.number),
            () -> List.of((long) live().translateRank(rank, target.live())))
        .getFirst()
        .intValue();
  }

  @Override
  public boolean canReceiveNew() {
    return handler.canReceiveNew();
  }

  @Override
  public Span allocate(ElementType type, long length) {
    Span made =
        make(call(CallType.ALLOCATE).allocates(type, length), () -> live().allocate(type, length));
    return made != null ? made : world.allocate(type, length);
  }

  @Override
  public void free(Span allocated) {
    handler.run(call(CallType.FREE), () -> live().free(allocated));
    world.free(allocated);
  }

  @Override
  public Channel openChannel() {
    JournalCall call = call(CallType.OPEN_CHANNEL);
    Channel made = make(call, () -> live().openChannel());
    return new JournaledChannel(world, call.own.number, rank, size, made);
  }

  @Override
  public void close() {
    JournalCall call = call(CallType.CLOSE);
    call.subjects = isWorld ? List.copyOf(world.receiving) : List.of();
    handler.run(call, () -> live().close());
    if (isWorld) {
      world.receiving.clear();
      world.freeAll();
    }
  }

  @Override
  public String hostName() {
    return world.host;
  }

  @Override
  public TransportInfo transport() {
    return world.transport;
  }

  @Override
  public double time() {
    Supplier<List<Long>> bits = () -> List.of(Double.doubleToRawLongBits(live().time()));
    return Double.longBitsToDouble(handler.askAnyTime(call(CallType.TIME), bits).getFirst());
  }

  // The time is not part of the call, because programs measure it with clocks of their own.
  @Override
  public void declareCompute(Duration time) {
    handler.runAnyTime(call(CallType.DECLARE_COMPUTE), () -> live().declareCompute(time));
  }

  @Override
  public void abort(int status, String reason) {
    handler.runAnyTime(
        new JournalCall(CallType.ABORT, number, status).noting(reason),
        () -> live().abort(status, reason));
  }

  @Override
  public RuntimeException fail(Throwable cause) {
    handler.failing(cause);
    return live().fail(cause);
  }

  @Override
  public String toString() {
    return "rank " + rank;
  }

  private Backend live() {
    return requireNonNull(live);
  }

  private JournalCall call(CallType type) {
    return new JournalCall(type, number);
  }

  /** Returns what the live call makes, which in a replay is nothing. */
  private <T> @Nullable T make(JournalCall call, Supplier<T> maker) {
    AtomicReference<@Nullable T> made = new AtomicReference<>();
    handler.run(call, () -> made.set(maker.get()));
    return made.get();
  }
}
