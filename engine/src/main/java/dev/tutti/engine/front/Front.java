package dev.tutti.engine.front;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Session;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The one implementation of {@link Communicator}. It lets one thread in at a time, describes the
 * call, and hands it to its {@link Backend}.
 */
public final class Front
    implements MessageMethods, CollectiveMethods, ScalarMethods, ComposedMethods {
  private record FrontSession(Front world) implements Session {
    @Override
    public RuntimeException fail(Throwable cause) {
      return world.backend.fail(cause);
    }
  }

  private final Backend backend;
  private final CallGuard guard;
  private final int rank;
  private final int size;
  private final Invocation call = new Invocation();
  private final Map<ElementType, Span> cells = new EnumMap<>(ElementType.class);

  private Front(Backend backend) {
    this.backend = backend;
    guard = backend.guard();
    rank = backend.rank();
    size = backend.size();
  }

  /** The session whose communicator of all ranks has this backend. */
  public static Session session(Backend world) {
    return new FrontSession(new Front(world));
  }

  @Override
  public Backend backend() {
    return backend;
  }

  @Override
  public Invocation begin(CallType type, boolean isAsync) {
    guard.enter(type);
    call.type = type;
    call.isAsync = isAsync;
    return call;
  }

  @Override
  public void end() {
    // The program may want its spans collected.
    call.send = null;
    call.receive = null;
    guard.leave();
  }

  @Override
  public Span cell(ElementType type) {
    Span cell = cells.get(type);
    if (cell == null) {
      cell = Span.zeros(type, 1);
      cells.put(type, cell);
    }
    return cell;
  }

  @Override
  public <T> T within(String method, Supplier<T> calls) {
    if (call.within != null) {
      return calls.get();
    }
    call.within = method;
    try {
      return calls.get();
    } finally {
      call.within = null;
    }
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
  public Communicator split(int color, int key) {
    return holdingRank(
        CallType.SPLIT,
        () -> {
          call.color = color;
          call.key = key;
          return new Front(backend.derive(call));
        });
  }

  @Override
  public Communicator duplicate() {
    return holdingRank(CallType.DUPLICATE, () -> new Front(backend.derive(call)));
  }

  @Override
  public Span allocate(ElementType type, long length) {
    return holdingRank(CallType.ALLOCATE, () -> backend.allocate(type, length));
  }

  @Override
  public void free(Span allocated) {
    var _ = begin(CallType.FREE, false);
    try {
      backend.free(allocated);
    } finally {
      end();
    }
  }

  @Override
  public Channel openChannel() {
    return holdingRank(CallType.OPEN_CHANNEL, backend::openChannel);
  }

  @Override
  public void close() {
    if (backend.isOver()) {
      return;
    }
    var _ = begin(CallType.CLOSE, false);
    try {
      backend.close();
    } finally {
      end();
    }
  }

  @Override
  public String hostName() {
    return backend.hostName();
  }

  @Override
  public TransportInfo transport() {
    return backend.transport();
  }

  @Override
  public double time() {
    return backend.time();
  }

  @Override
  public void declareCompute(Duration time) {
    backend.declareCompute(time);
  }

  @Override
  public void abort(int status, String reason) {
    backend.abort(status, reason);
  }

  @Override
  public String toString() {
    return backend + " of " + size + " on " + transport().name();
  }

  private <T> T holdingRank(CallType type, Supplier<T> action) {
    var _ = begin(type, false);
    try {
      return action.get();
    } finally {
      end();
    }
  }
}
