package dev.tutti.simulator;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the program's own line in a stack. */
final class SourceLines {
  private static final Set<String> LIBRARY_PACKAGES =
      Set.of(
          "dev.tutti",
          "dev.tutti.engine",
          "dev.tutti.engine.collective",
          "dev.tutti.exact",
          "dev.tutti.grid",
          "dev.tutti.huge",
          "dev.tutti.index",
          "dev.tutti.partition");

  private SourceLines() {}

  /** Where the program on this thread called the library. */
  static String ofCaller() {
    return StackWalker.getInstance()
        .walk(frames -> belowLibrary(frames.map(StackWalker.StackFrame::toStackTraceElement)));
  }

  /** Where the program on a waiting thread called the library. */
  static String of(Thread thread) {
    return belowLibrary(Arrays.stream(thread.getStackTrace()));
  }

  /** Where the program threw, or called what threw. */
  static String of(Throwable thrown) {
    return first(Arrays.stream(thrown.getStackTrace()).filter(frame -> !isAssertionLibrary(frame)));
  }

  private static String belowLibrary(Stream<StackTraceElement> stack) {
    return first(stack.dropWhile(frame -> !frame.getClassName().startsWith("dev.tutti.engine.")));
  }

  private static String first(Stream<StackTraceElement> stack) {
    return stack
        .dropWhile(SourceLines::isLibrary)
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

  private static boolean isLibrary(StackTraceElement frame) {
    String name = frame.getClassName();
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return name.startsWith("java.")
        || name.startsWith("jdk.")
        || LIBRARY_PACKAGES.contains(packageName);
  }

  private static boolean isRunner(StackTraceElement frame) {
    return frame.getClassName().equals(Simulation.class.getName());
  }

  private static boolean isAssertionLibrary(StackTraceElement frame) {
    return Stream.of("org.junit.", "org.assertj.", "org.opentest4j.", "org.hamcrest.")
        .anyMatch(frame.getClassName()::startsWith);
  }
}
