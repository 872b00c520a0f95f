package dev.tutti.simulator.threads;

import java.util.Arrays;

/** While a run lasts, turns a rank's {@code System.exit} into a failure of the whole JVM. */
final class ExitTrap implements AutoCloseable {
  private final Thread hook;

  ExitTrap(Scheduler scheduler) {
    hook = Thread.ofPlatform().name("tutti-exit-trap").unstarted(() -> spring(scheduler));
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The JVM is exiting already, and its status is settled.
    }
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // As above.
    }
  }

  private static void spring(Scheduler scheduler) {
    RankThread rank = scheduler.running();
    Thread thread = rank == null ? null : rank.thread;
    if (rank != null
        && thread != null
        && Arrays.stream(thread.getStackTrace()).anyMatch(ExitTrap::isExit)) {
      System.out.flush();
      System.err.println(
          "rank "
              + rank.number
              + " called System.exit in the middle of a simulation, which ends all ranks");
      Runtime.getRuntime().halt(1);
    }
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
  }
}
