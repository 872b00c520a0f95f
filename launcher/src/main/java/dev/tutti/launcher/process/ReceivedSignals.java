package dev.tutti.launcher.process;

import java.util.Arrays;

/**
 * Tells whether signals are ending this JVM, without replacing its handlers. Each signal is handled
 * on a thread of its own, which lives until the JVM has shut down.
 */
public final class ReceivedSignals {
  private static final String HANDLER_CLASS = "jdk.internal.misc.Signal$";

  private ReceivedSignals() {}

  /** How many signals are being handled. */
  public static int count() {
    int count = 0;
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      if (Arrays.stream(stack).anyMatch(frame -> frame.getClassName().startsWith(HANDLER_CLASS))) {
        count++;
      }
    }
    return count;
  }
}
