package dev.tutti.compat.comm;

import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.TuttiException;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.request.RequestHandle;
import dev.tutti.compat.request.UnwatchedOperations;
import dev.tutti.spi.Session;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What MPI keeps for each process. A dialect's class {@code MPI} holds one. */
public final class MpiProcess implements ErrorHandler.Job {
  /** The step of {@link Communicator#time}. */
  public static final double TICK_SECONDS = 1e-9;

  public final Dialect dialect;
  public final MpiComm world;
  public final MpiComm self;
  public final UnwatchedOperations freed = new UnwatchedOperations();
  public final SendBuffer sendBuffer;

  // In the order of their making, because a replay must close them as the recorded run did.
  final Set<MpiComm> open = Collections.synchronizedSet(new LinkedHashSet<>());

  private volatile @Nullable Session session;
  private volatile @Nullable Thread mainThread;
  private volatile boolean isFinalized;

  public MpiProcess(Dialect dialect) {
    this.dialect = dialect;
    world = new MpiComm(this, new ErrorHandler(this, dialect.areErrorsFatal()));
    self = new MpiComm(this, world.errors.copy());
    sendBuffer = new SendBuffer(dialect.unbufferedBytes());
  }

  /**
   * Waits for all ranks, as both originals do, so that a program can start its clocks afterwards.
   */
  public void initialize(String call) {
    if (isInitialized()) {
      throw ErrorClass.OTHER.error("MPI has been initialised before");
    }
    Session opened = Tutti.openSession();
    Communicator all = opened.world();
    mainThread = Thread.currentThread();
    session = opened;
    world.bind(all);
    self.bind(all.calledAs(call).subset(all.rank()));
    all.calledAs(call).barrier();
  }

  /**
   * Ends with a barrier, as both originals do. Programs rely on that to leave messages unreceived,
   * and to read what other ranks have written.
   */
  public void finish(String call) {
    Communicator all = world.communicator().calledAs(call);
    all.barrier();
    sendBuffer.detach();
    freed.finish();
    // MPI programs need not free their communicators, so the checker must not find any open.
    List.copyOf(open).forEach(MpiComm::close);
    self.close();
    isFinalized = true;
    world.close();
  }

  /** Seconds since MPI was initialised. Programs read them before that, and after its end, too. */
  public double time() {
    Session current = session;
    return current == null ? 0 : current.world().time();
  }

  public String hostName() {
    Session current = session;
    return (current == null ? world.communicator() : current.world()).hostName();
  }

  public RequestHandle nullRequest() {
    return RequestHandle.of(world.errors, null);
  }

  public boolean isInitialized() {
    return session != null;
  }

  public boolean isFinalized() {
    return isFinalized;
  }

  public boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  public void requireRunning() {
    if (!isInitialized() || isFinalized) {
      throw ErrorClass.OTHER.error(
          isFinalized ? "MPI.Finalize has been called" : "MPI.Init has not been called");
    }
  }

  @Override
  public int rank() {
    Session current = session;
    return current == null ? -1 : current.world().rank();
  }

  @Override
  public void fail(TuttiException cause) {
    Session current = session;
    if (current != null && !isFinalized) {
      throw current.fail(cause);
    }
  }
}
