package dev.tutti.compat.comm;

import dev.tutti.Communicator;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.group.MpiGroup;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.RequestHandle;
import dev.tutti.compat.topology.Neighbourhood;
import dev.tutti.compat.topology.Topology;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A communicator of Tutti's, with what MPI adds to one. */
public final class MpiComm {
  public final MpiProcess process;
  public final ErrorHandler errors;

  private final Map<String, Call> calls = new ConcurrentHashMap<>();
  private volatile @Nullable Communicator communicator;
  private volatile @Nullable Communicator unclosed;
  // The program, and each persistent request.
  private final AtomicInteger holders = new AtomicInteger(1);
  private volatile @Nullable MpiGroup group;
  private @Nullable Neighbourhood neighbourhood;

  /** One that is null until it is bound. */
  public MpiComm(MpiProcess process, ErrorHandler errors) {
    this.process = process;
    this.errors = errors;
  }

  void bind(Communicator bound) {
    communicator = bound;
    unclosed = bound;
  }

  /** A new communicator that inherits from this one. With nothing to wrap, it is null. */
  public MpiComm child(@Nullable Communicator made, @Nullable Topology topology) {
    MpiComm child = new MpiComm(process, errors.copy());
    if (made != null) {
      child.neighbourhood = topology == null ? null : new Neighbourhood(topology, made);
      child.bind(made);
      process.open.add(child);
    }
    return child;
  }

  public Communicator communicator() {
    Communicator current = communicator;
    if (current == null) {
      process.requireRunning();
      throw ErrorClass.COMM.error("the communicator is null, or has been freed");
    }
    return current;
  }

  /**
   * The call that the program knows by this name, which also settles whether it is asynchronous.
   */
  public Call call(String name, boolean isAsync) {
    Communicator own = communicator();
    Call call = calls.get(name);
    if (call == null) {
      call = new Call(this, name, own.calledAs(name).matchingBytes(), isAsync);
      calls.put(name, call);
    }
    return call;
  }

  public boolean isNull() {
    return communicator == null;
  }

  public boolean isPredefined() {
    return equals(process.world) || equals(process.self);
  }

  public MpiGroup group() {
    Communicator own = communicator();
    MpiGroup known = group;
    if (known == null) {
      Communicator all = process.world.communicator();
      IntStream ranks = IntStream.range(0, own.size());
      known =
          new MpiGroup(
              equals(process.world) ? ranks : ranks.map(rank -> own.translateRank(rank, all)));
      group = known;
    }
    return known;
  }

  public MpiGroup.Likeness compare(MpiComm other) {
    MpiGroup.Likeness groups = group().compare(other.group());
    return groups == MpiGroup.Likeness.IDENTICAL && !equals(other)
        ? MpiGroup.Likeness.CONGRUENT
        : groups;
  }

  public @Nullable Topology topology() {
    return neighbourhood == null ? null : neighbourhood.topology;
  }

  /** The topology, which must be of that kind. */
  public <T extends Topology> T topology(Class<T> kind) {
    Topology own = neighbourhood().topology;
    if (!kind.isInstance(own)) {
      throw ErrorClass.TOPOLOGY.error(
          "the topology is %s, and not %s", own.getClass().getSimpleName(), kind.getSimpleName());
    }
    return kind.cast(own);
  }

  public Neighbourhood neighbourhood() {
    if (neighbourhood == null) {
      throw ErrorClass.TOPOLOGY.error("the communicator has no topology");
    }
    return neighbourhood;
  }

  /** A request that can still be started after this communicator has been freed. */
  public RequestHandle persistent(Supplier<Operation> starter) {
    holders.incrementAndGet();
    return RequestHandle.persistent(errors, starter, this::release);
  }

  /** Its pending requests go on. */
  public void free() {
    var _ = communicator();
    if (isPredefined()) {
      throw ErrorClass.COMM.error("a predefined communicator cannot be freed");
    }
    communicator = null;
    release();
  }

  /** Ends the job, with the code as its exit status if that is from 1 to 255. */
  public void abort(int code) {
    int status = code & 0xFF;
    communicator().abort(status == 0 ? 1 : status, "the program gave the error code " + code);
  }

  void close() {
    Communicator closing = unclosed;
    communicator = null;
    unclosed = null;
    process.open.remove(this);
    if (closing != null) {
      closing.close();
    }
  }

  private void release() {
    if (holders.decrementAndGet() == 0) {
      close();
    }
  }
}
