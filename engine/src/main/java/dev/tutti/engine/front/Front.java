package dev.tutti.engine.front;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Session;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
  private final ComposedNames names = new ComposedNames();
  private final Invocation reused = new Invocation();
  private boolean isReusing;
  // In a shared rank, the collective call that a thread is in.
  private @Nullable Invocation collective;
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
    Invocation call = reused;
    if (guard.isShared()) {
      call = beginShared(type);
    } else {
      isReusing = true;
    }
    call.type = type;
    call.isAsync = isAsync;
    call.within = names.ofThisThread();
    return call;
  }

  /** The reused description may still serve the call during which the rank became shared. */
  private Invocation beginShared(CallType type) {
    Invocation call = new Invocation();
    if (needsCommunicator(type)) {
      if (collective != null
          || (isReusing && needsCommunicator(reused.type))
          || names.isOtherThreadInCollective()) {
        guard.leave();
        throw secondCollective(type);
      }
      collective = call;
    }
    return call;
  }

  private static boolean needsCommunicator(CallType type) {
    return type.isCollective() || type == CallType.SUBSET;
  }

  private TuttiException secondCollective(Object call) {
    return guard.concurrentUse(
        call,
        "thread '%s' called while another was in a collective of the same communicator; give each a duplicate"
            .formatted(Thread.currentThread().getName()));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void end(Invocation call) {
    // The program may want its spans collected.
    call.send = null;
    call.receive = null;
    if (call == reused) {
      isReusing = false;
    } else if (call == collective) {
      collective = null;
    }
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
  public <T> T named(String method, Supplier<T> calls) {
    return names.during(method, calls);
  }

  @Override
  public <T> T within(String method, Supplier<T> calls) {
    return names.duringCollective(method, calls, this::secondCollective);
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
        call -> {
          call.color = color;
          call.key = key;
          return new Front(backend.derive(call));
        });
  }

  @Override
  public Communicator duplicate() {
    return holdingRank(CallType.DUPLICATE, call -> new Front(backend.derive(call)));
  }

  @Override
  public Communicator subset(int... ranks) {
    return holdingRank(
        CallType.SUBSET,
        call -> {
          call.ranks = ranks == null ? null : ranks.clone();
          return new Front(backend.derive(call));
        });
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A rank has one guard.
  public int translateRank(int rank, Communicator other) {
    if (!(other instanceof Front front) || front.guard != guard) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT,
          "translateRank on rank %d: the other communicator is %s, which is not one of this rank's"
              .formatted(this.rank, other));
    }
    return holdingRank(CallType.TRANSLATE_RANK, _ -> backend.translateRank(rank, front.backend));
  }

  @Override
  public Span allocate(ElementType type, long length) {
    return holdingRank(CallType.ALLOCATE, _ -> backend.allocate(type, length));
  }

  @Override
  public void free(Span allocated) {
    Invocation call = begin(CallType.FREE, false);
    try {
      backend.free(allocated);
    } finally {
      end(call);
    }
  }

  @Override
  public Channel openChannel() {
    return holdingRank(CallType.OPEN_CHANNEL, _ -> backend.openChannel());
  }

  @Override
  public void close() {
    if (backend.isOver()) {
      return;
    }
    Invocation call = begin(CallType.CLOSE, false);
    try {
      backend.close();
    } finally {
      end(call);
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

  private <T> T holdingRank(CallType type, Function<Invocation, T> action) {
    Invocation call = begin(type, false);
    try {
      return action.apply(call);
    } finally {
      end(call);
    }
  }
}
