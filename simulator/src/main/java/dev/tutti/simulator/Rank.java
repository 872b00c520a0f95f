package dev.tutti.simulator;

import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.engine.spi.Call;
import java.util.List;
import java.util.function.Supplier;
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
  final SimulatedTransport transport;
  final RankObserver observer;
  final Engine engine;
  final double slowdown;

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
  boolean hasCrashed;
  int packetsOnWire;

  /** How many of its moves have been made. */
  long turns;

  long clockNanos;

  /** When the last payload that it sent has left. */
  long linkFreeNanos;

  /** What its program returned or printed. */
  @Nullable Object result;

  // Made on first use, since a rank that only joins collectives needs neither.
  private @Nullable Matcher matcher;
  private @Nullable Inquiry inquiry;

  Rank(Simulation simulation, int number, EngineSettings settings) {
    this.simulation = simulation;
    this.number = number;
    slowdown = simulation.setup.faults.slowdown(number);
    transport = new SimulatedTransport(simulation, this);
    observer = new RankObserver(this);
    engine = new Engine(transport, settings, observer);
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
    return !hasCrashed && (state == State.ENDED || finishedSession >= session);
  }

  void work(long nanos) {
    clockNanos += slowdown == 1 ? nanos : (long) ((double) nanos * slowdown);
  }

  void accept(Inbound.InFlight packet) {
    inbound.add(packet);
    simulation.scheduler.wake(this);
  }

  Matcher matcher() {
    if (matcher == null) {
      matcher = new Matcher(this);
    }
    return matcher;
  }

  Inquiry inquiry() {
    if (inquiry == null) {
      inquiry = new Inquiry(this);
    }
    return inquiry;
  }

  boolean isPolling() {
    return inquiry != null && inquiry.isPoll();
  }

  boolean mayHaveMoves() {
    return state != State.ENDED
        && ((matcher != null && matcher.mayHaveMoves()) || (inquiry != null && inquiry.isOpen()));
  }

  void listMoves(List<Move> moves) {
    if (matcher != null) {
      matcher.listMoves(moves);
    }
    if (inquiry != null) {
      inquiry.listMoves(moves);
    }
  }

  Move move(
      Move.Kind kind,
      long subject,
      int option,
      long earliestNanos,
      Runnable action,
      Supplier<String> story) {
    return new Move(
        new Move.Key(kind, number, subject, option),
        turns,
        0,
        Math.max(clockNanos, earliestNanos),
        action,
        story);
  }
}
