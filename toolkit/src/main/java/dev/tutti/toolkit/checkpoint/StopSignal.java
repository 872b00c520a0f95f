package dev.tutti.toolkit.checkpoint;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.toolkit.call.Call;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells a job that it has been asked to stop, by SIGTERM or Ctrl-C, so that it can save and leave.
 * While this is open, such a signal does not end the JVM before the grace period does.
 *
 * {@snippet :
 * try (StopSignal stop = StopSignal.watch(comm)) {
 *   for (int step = 0; step < 10 && !stop.isRequested(); step++) {
 *     // Advance the state here.
 *   }
 *   // Save it here.
 * }
 * }
 */
public final class StopSignal implements AutoCloseable {
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(50);

  private final Communicator comm;
  private final Thread owner = Thread.currentThread();
  private final Thread hook = new Thread(this::holdShutdown, "tutti-stop-signal");
  private volatile boolean isRequestedHere;

  private StopSignal(Communicator comm) {
    this.comm = comm;
  }

  /** Starts to watch, on the thread that runs the rank's loop. It does not communicate. */
  public static StopSignal watch(Communicator comm) {
    StopSignal signal = new StopSignal(new Call(comm, "StopSignal.isRequested").comm());
    try {
      Runtime.getRuntime().addShutdownHook(signal.hook);
    } catch (IllegalStateException shuttingDown) {
      signal.request();
    }
    return signal;
  }

  /** Collectively says whether any rank has been asked to stop. It costs one small allreduce. */
  public boolean isRequested() {
    return comm.allreduce(isRequestedHere, Op.LOGICAL_OR);
  }

  /** Asks the job to stop, as a signal does, but leaves the JVM alone. Any thread may call it. */
  public void request() {
    isRequestedHere = true;
  }

  /** After a signal, the JVM now ends when the watching thread does. */
  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and waits for this thread to end.
    }
  }

  private void holdShutdown() {
    try {
      while (!isExiting()) {
        request();
        if (owner.join(LOOK_INTERVAL)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * A thread in {@code System.exit} waits for this hook, so the hook must not wait for it. A
   * signal's handler may be in there too, as on {@code mpi}, but nothing else waits for that.
   */
  private boolean isExiting() {
    Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
    stacks.put(owner, owner.getStackTrace()); // It may be virtual.
    stacks.keySet().removeIf(thread -> thread.getName().matches("SIG\\w+ handler"));
    return stacks.values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame ->
            frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit"));
  }
}
