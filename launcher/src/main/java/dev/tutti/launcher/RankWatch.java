package dev.tutti.launcher;

import dev.tutti.launcher.files.RankProperties;
import dev.tutti.launcher.files.RankState;
import dev.tutti.process.LibraryClasses;
import dev.tutti.spi.Unstable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the launcher what this process is doing at the job's deadline, if there is one. */
@Unstable
public final class RankWatch {
  private static final int ATTEMPTS = 100;
  // A process has one watch, which starts long before there is an engine to ask.
  private static volatile @Nullable Supplier<Whereabouts> engine;

  private final int rank;
  private final Path directory = Path.of(System.getProperty(RankProperties.STATES, ""));
  private final Thread main = Thread.currentThread();
  private boolean isExiting;

  private RankWatch(int rank) {
    this.rank = rank;
  }

  /** Whether this process belongs to a job with a timeout. */
  public static boolean isOn() {
    return System.getProperty(RankProperties.DEADLINE) != null;
  }

  /** Starts the watch, if it {@link #isOn}. The main thread calls this before the program. */
  public static void start(int rank) {
    if (isOn()) {
      RankWatch watch = new RankWatch(rank);
      RankState.ofThisProcess("", "", List.of()).write(watch.directory, rank);
      Runtime.getRuntime().addShutdownHook(new Thread(watch::exiting));
      Thread.ofPlatform().daemon().name("tutti-timeout").start(watch::answerAtDeadline);
    }
  }

  /** Says whom to ask from now on. That happens on another thread, and again if it throws. */
  public static void follow(Supplier<Whereabouts> whereabouts) {
    engine = whereabouts;
  }

  private synchronized void exiting() {
    isExiting = true;
    state().write(directory, rank);
  }

  private void answerAtDeadline() {
    long deadline = Long.parseLong(System.getProperty(RankProperties.DEADLINE));
    for (long left; (left = deadline - System.currentTimeMillis()) > 0; ) {
      LockSupport.parkNanos(Duration.ofMillis(left).toNanos());
      Thread.interrupted(); // The program may interrupt threads that are not its own.
    }
    synchronized (this) {
      RankState state = state();
      if (!state.write(directory, rank)) {
        System.err.println(state.line(rank, _ -> false));
      }
    }
  }

  private RankState state() {
    if (isExiting) {
      return RankState.ofThisProcess("has finished", "", List.of());
    }
    Whereabouts now = whereabouts();
    List<StackTraceElement> stack = List.of(now.thread().getStackTrace());
    List<StackTraceElement> above =
        stack.stream().takeWhile(frame -> !LibraryClasses.isProgram(frame.getClassName())).toList();
    String place = above.size() < stack.size() ? " at " + stack.get(above.size()) : "";
    String doing = now.doing().isEmpty() ? outsideOfWaits(stack, above) : now.doing();
    return RankState.ofThisProcess(doing + place, now.meeting(), now.awaited());
  }

  private Whereabouts whereabouts() {
    Supplier<Whereabouts> source = engine;
    for (int attempt = 1; source != null; attempt++) {
      try {
        Whereabouts now = source.get();
        if (now.thread().isAlive()) {
          return now;
        }
        break;
      } catch (RuntimeException moving) {
        if (attempt == ATTEMPTS) {
          break;
        }
      }
    }
    return new Whereabouts(main, "", "", List.of());
  }

  /** Opening and closing can block too, where the engine does not see it. */
  private static String outsideOfWaits(
      List<StackTraceElement> stack, List<StackTraceElement> aboveProgram) {
    if (stack.isEmpty()) {
      return "has left main, but other threads keep its JVM alive";
    }
    List<String> methods =
        aboveProgram.stream()
            .filter(f -> LibraryClasses.isLibrary(f.getClassName()))
            .map(f -> f.getMethodName())
            .toList();
    if (methods.contains("close")) {
      return "is closing its communicator";
    }
    if (methods.contains("joinIfAbsent")) {
      return "has finished";
    }
    if (methods.contains("connect")) {
      return "is joining the job";
    }
    return methods.isEmpty() ? "computes" : "is at work inside Tutti";
  }
}
