package dev.tutti.engine.front;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Region;
import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallName;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.CallWatcher;
import dev.tutti.engine.call.Invocation;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Session;
import java.time.Duration;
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
  private final CallsInProgress calls;
  private final @Nullable CallName name;
  private final boolean matchesBytes;

  private Front(Backend backend) {
    this.backend = backend;
    guard = backend.guard();
    rank = backend.rank();
    size = backend.size();
    calls = new CallsInProgress();
    name = null;
    matchesBytes = false;
  }

  private Front(Front viewed, @Nullable CallName name, boolean matchesBytes) {
    backend = viewed.backend;
    guard = viewed.guard;
    rank = viewed.rank;
    size = viewed.size;
    calls = viewed.calls;
    this.name = name;
    this.matchesBytes = matchesBytes;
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
    Invocation call = calls.reused;
    if (guard.isShared()) {
      call = beginShared(type);
    } else {
      calls.isReusing = true;
    }
    call.type = type;
    call.isAsync = isAsync;
    call.within = name != null ? name : calls.names.ofThisThread();
    call.matchesBytes = matchesBytes;
    return call;
  }

  /** The reused description may still serve the call during which the rank became shared. */
  private Invocation beginShared(CallType type) {
    Invocation call = new Invocation();
    if (needsCommunicator(type)) {
      if (calls.collective != null
          || (calls.isReusing && needsCommunicator(calls.reused.type))
          || calls.names.isOtherThreadInCollective()) {
        guard.leave();
        throw secondCollective(type);
      }
      calls.collective = call;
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
    CallWatcher watcher = guard.watcher;
    if (watcher != null) {
      watcher.described(call);
    }
    // The program may want its spans collected.
    call.send = null;
    call.receive = null;
    if (call == calls.reused) {
      calls.isReusing = false;
    } else if (call == calls.collective) {
      calls.collective = null;
    }
    guard.leave();
  }

  @Override
  public Span cell(ElementType type) {
    Span cell = calls.cells.get(type);
    if (cell == null) {
      cell = Span.zeros(type, 1);
      calls.cells.put(type, cell);
    }
    return cell;
  }

  @Override
  public <T> T named(String method, Supplier<T> body) {
    return calls.names.during(method, body);
  }

  @Override
  public <T> T within(String method, Supplier<T> body) {
    return calls.names.duringCollective(method, body, this::secondCollective);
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
  public Communicator calledAs(String method) {
    if (method == null) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT, "calledAs on rank " + rank + ": the name is null");
    }
    return new Front(this, new CallName(method, /* standsForCall= */ true), matchesBytes);
  }

  @Override
  public Communicator matchingBytes() {
    return new Front(this, name, /* matchesBytes= */ true);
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
  public Region region(String regionName) {
    if (regionName == null) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT, "region on rank " + rank + ": the name is null");
    }
    CallWatcher watcher = guard.watcher;
    return watcher == null ? CallWatcher.NO_REGION : watcher.region(regionName);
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
