package dev.tutti.simulator;

import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One simulated process. Only the holder of the baton touches its fields that are not volatile. */
final class Rank {
  // Inherited, so that a thread which a rank starts belongs to that rank.
  private static final InheritableThreadLocal<Rank> CURRENT = new InheritableThreadLocal<>();

  enum State {
    RUNNABLE,
    BLOCKED,
    ENDED
  }

  final Simulation simulation;
  final int number;
  final Inbound inbound = new Inbound();
  final Engine engine;

  volatile State state = State.RUNNABLE;
  volatile boolean hasBaton;

  /** The thread that runs the rank's program, once it has started. */
  volatile @Nullable Thread thread;

  /** The thread that last waited for the baton; a program may hand its communicator on. */
  volatile @Nullable Thread waiter;

  /** The calls that the program is blocked on. */
  List<? extends Call> waitingOn = List.of();

  /** Whether something has happened for it since it last looked. */
  boolean hasNews;

  /** How many finishes there had been when its present wait was last examined, or -1. */
  long finishesExamined = -1;

  int finishedSession;
  long clockNanos;

  Rank(Simulation simulation, int number, EngineSettings settings) {
    this.simulation = simulation;
    this.number = number;
    engine = new Engine(new SimulatedTransport(simulation, this), settings, new RankObserver(this));
  }

  /** The rank that the calling thread belongs to, if that is still running. */
  static @Nullable Rank current() {
    Rank rank = CURRENT.get();
    return rank == null || rank.state == State.ENDED ? null : rank;
  }

  void adoptCurrentThread() {
    CURRENT.set(this);
  }

  boolean hasFinished(int session) {
    return state == State.ENDED || finishedSession >= session;
  }
}
