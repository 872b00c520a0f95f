package dev.tutti.engine.session;

import dev.tutti.Communicator;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.CallWatcher;
import dev.tutti.engine.call.Instrument;
import dev.tutti.engine.front.Front;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.p2p.Mailbox;
import dev.tutti.engine.progress.Progress;
import dev.tutti.engine.shortcut.Shortcuts;
import dev.tutti.engine.spi.Arbiter;
import dev.tutti.engine.spi.Observer;
import dev.tutti.process.Joining;
import dev.tutti.spi.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** One rank of a job. It lives as long as its connection, and serves any number of sessions. */
public final class RankEngine {
  final Connection connection;
  final CallGuard guard;
  final Mailbox mailbox;
  final Progress progress;
  final Shortcuts shortcuts;
  final CommunicatorIds ids;
  final List<World> openWorlds = new ArrayList<>(1);

  private final Tuning tuning;
  private final List<Instrument> instruments;

  /** An engine that only these observers watch. */
  public RankEngine(
      Connection connection, Tuning tuning, List<Observer> observers, @Nullable Arbiter arbiter) {
    this(connection, tuning, observers, arbiter, List.of());
  }

  private RankEngine(
      Connection connection,
      Tuning tuning,
      List<Observer> observers,
      @Nullable Arbiter arbiter,
      List<Instrument> instruments) {
    this.connection = connection;
    this.tuning = tuning;
    this.instruments = instruments;
    int rank = connection.membership().rank();
    guard = new CallGuard(rank);
    ids = new CommunicatorIds(rank, connection.membership().size());
    mailbox = new Mailbox(connection.links(), rank, tuning.creditBytes());
    progress = new Progress(connection, mailbox, guard, observers, arbiter);
    shortcuts = new Shortcuts(mailbox);
  }

  /**
   * An engine that also gets the journal, profile and timeout that were asked for, if it is the one
   * that {@code Tutti.open} uses.
   */
  public static RankEngine ofProcess(
      Connection connection, Tuning tuning, List<Observer> observers, @Nullable Arbiter arbiter) {
    List<Observer> all = new ArrayList<>(observers);
    if (Joining.isUnderWay()) {
      Installed.INSTRUMENTS.forEach(instrument -> all.addAll(instrument.observers()));
    }
    RankEngine engine = new RankEngine(connection, tuning, all, arbiter, Installed.INSTRUMENTS);
    for (Instrument instrument :
        Joining.isUnderWay() ? Installed.INSTRUMENTS : List.<Instrument>of()) {
      Optional<CallWatcher> watcher =
          instrument.watcher(engine.guard, connection.membership().size());
      if (watcher.isPresent()) {
        engine.guard.watcher = watcher.get();
        Runtime.getRuntime().addShutdownHook(new Thread(engine::conclude, "tutti-conclude"));
      }
    }
    return engine;
  }

  /** Such an engine with the settings of the system properties. */
  public static RankEngine ofProcess(Connection connection) {
    return ofProcess(connection, Tuning.fromSystemProperties(), List.of(), null);
  }

  /** Opens a new communicator of all ranks. This does not communicate. */
  public Session openSession() {
    Backend world = open(tuning);
    if (Joining.isUnderWay()) {
      for (Instrument instrument : instruments) {
        world = instrument.intercept(world);
      }
    }
    return Front.session(world);
  }

  /** Opens a new communicator of all ranks with other settings, on the engine that made another. */
  public static Communicator openBeside(Communicator existing, Tuning tuning) {
    if (existing instanceof Front front && front.backend() instanceof EngineBackend backend) {
      return Front.session(backend.engine.open(tuning)).world();
    }
    throw new IllegalArgumentException("openBeside: no engine made " + existing);
  }

  /**
   * Lets the watcher, if any, make its last calls as the process ends. That cannot be done at a
   * close, which an exception may be passing through while the other ranks wait for this one.
   */
  public synchronized void conclude() {
    CallWatcher watcher = guard.watcher;
    if (watcher != null && !isInSession()) {
      guard.watcher = null;
      watcher.conclude(() -> Front.session(open(tuning)).world());
    }
  }

  public CallGuard guard() {
    return guard;
  }

  public boolean isInSession() {
    return progress.isInSession;
  }

  /**
   * Frees what the program has allocated and left, for a rank that has ended in a process that
   * lives on.
   */
  public void releaseMemory() {
    openWorlds.forEach(world -> world.allocations.releaseAll());
  }

  private Backend open(Tuning chosen) {
    guard.enterUnbroken(CallType.OPEN);
    try {
      mailbox.peers.limitCredit(chosen.creditBytes());
      boolean beginsSession = !progress.isInSession;
      Backend world = new World(this, chosen).open();
      if (beginsSession) {
        guard.beginSession();
      }
      if (beginsSession && tuning.hasProgressThread) {
        guard.share(CallType.OPEN);
        // An arbiter says when requests complete, and a thread would only make that vary.
        if (!progress.hasArbiter()) {
          progress.startProgressThread();
        }
      }
      return world;
    } finally {
      guard.leave();
    }
  }

  /** Loaded once, because a process has one journal. */
  private static final class Installed {
    static final List<Instrument> INSTRUMENTS =
        ServiceLoader.load(Instrument.class, Instrument.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }
}
