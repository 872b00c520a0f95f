package dev.tutti.simulator.outcome;

import dev.tutti.process.LibraryClasses;
import java.util.Arrays;
import java.util.stream.Stream;

/** Finds the program's own line in a stack. */
public final class SourceLines {
  private SourceLines() {}

  /** Where the program on this thread called the library. */
  public static String ofCaller() {
    return StackWalker.getInstance()
        .walk(frames -> belowLibrary(frames.map(StackWalker.StackFrame::toStackTraceElement)));
  }

  /** Where the program on a waiting thread called the library. */
  public static String of(Thread thread) {
    return belowLibrary(Arrays.stream(thread.getStackTrace()));
  }

  /** Where the program threw, or called what threw. */
  public static String of(Throwable thrown) {
    return first(Arrays.stream(thrown.getStackTrace()).filter(frame -> !isAssertionLibrary(frame)));
  }

  private static String belowLibrary(Stream<StackTraceElement> stack) {
    return first(stack.dropWhile(frame -> !frame.getClassName().startsWith("dev.tutti.engine.")));
  }

  private static String first(Stream<StackTraceElement> stack) {
    return stack
        .dropWhile(frame -> !LibraryClasses.isProgram(frame.getClassName()))
        .findFirst()
        .filter(frame -> !isRunner(frame))
        .map(frame ->
            "%s.%s(%s:%d)"
                .formatted(
                    frame.getClassName(),
                    frame.getMethodName(),
                    frame.getFileName(),
                    frame.getLineNumber()))
        .orElse("the end of the rank's body");
  }

  private static boolean isRunner(StackTraceElement frame) {
    return frame.getClassName().equals("dev.tutti.simulator.run.Simulation");
  }

  private static boolean isAssertionLibrary(StackTraceElement frame) {
    return Stream.of("org.junit.", "org.assertj.", "org.opentest4j.", "org.hamcrest.")
        .anyMatch(frame.getClassName()::startsWith);
  }
}
