package dev.tutti.simulator.outcome;

import dev.tutti.process.LibraryClasses;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the program's own line in a stack. */
public final class SourceLines {
  private static final String NO_LINE = "the end of the rank's body";
  private static final String SIMULATOR = "dev.tutti.simulator.";
  private static final Pattern RUNNER = Pattern.compile("(run\\.Simulation|job\\.MainProgram)");
  private static final Pattern INSIDES =
      Pattern.compile("(check|choice|job|log|network|outcome|run|threads)\\..*");

  private enum Role {
    PROGRAM,
    /** What calls the program. */
    RUNNER,
    OTHER
  }

  // A traced run asks at every call, and telling a class by its name is slow.
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), 20);
  private static final ClassValue<Role> ROLES =
      new ClassValue<>() {
        @Override
        protected Role computeValue(Class<?> type) {
          return roleOf(type.getName());
        }
      };

  private SourceLines() {}

  /** Where the program on this thread called the library. */
  public static String ofCaller() {
    return WALKER
        .walk(frames ->
            frames.filter(frame -> ROLES.get(frame.getDeclaringClass()) != Role.OTHER).findFirst())
        .filter(frame -> ROLES.get(frame.getDeclaringClass()) == Role.PROGRAM)
        .map(frame -> text(frame.toStackTraceElement()))
        .orElse(NO_LINE);
  }

  /** Where the program on a waiting thread called the library. */
  public static String of(Thread thread) {
    return first(Arrays.stream(thread.getStackTrace()));
  }

  /** Where the program threw, or called what threw. */
  public static String of(Throwable thrown) {
    return first(Arrays.stream(thrown.getStackTrace()).filter(frame -> !isAssertionLibrary(frame)));
  }

  /** What a thread is doing, and at which line of the program. */
  public static String activityOf(Thread thread) {
    List<StackTraceElement> stack = List.of(thread.getStackTrace());
    boolean isInTutti =
        stack.stream()
            .takeWhile(frame -> roleOf(frame.getClassName()) == Role.OTHER)
            .anyMatch(frame -> frame.getClassName().startsWith("dev.tutti.engine."));
    return (isInTutti ? "is in a call at " : "computes at ") + first(stack.stream());
  }

  private static String first(Stream<StackTraceElement> stack) {
    return stack
        // The last rank to block goes on to choose the next move, through the runner's class.
        .filter(frame ->
            !(frame.getMethodName().equals("resolve")
                && roleOf(frame.getClassName()) == Role.RUNNER))
        .filter(frame -> roleOf(frame.getClassName()) != Role.OTHER)
        .findFirst()
        .filter(frame -> roleOf(frame.getClassName()) == Role.PROGRAM)
        .map(SourceLines::text)
        .orElse(NO_LINE);
  }

  private static String text(StackTraceElement frame) {
    return frame.getClassName()
        + "."
        + frame.getMethodName()
        + "("
        + frame.getFileName()
        + ":"
        + frame.getLineNumber()
        + ")";
  }

  private static Role roleOf(String className) {
    String inSimulator =
        className.startsWith(SIMULATOR) ? className.substring(SIMULATOR.length()) : "";
    if (RUNNER.matcher(inSimulator).matches()) {
      return Role.RUNNER;
    }
    return LibraryClasses.isProgram(className) && !INSIDES.matcher(inSimulator).matches()
        ? Role.PROGRAM
        : Role.OTHER;
  }

  private static boolean isAssertionLibrary(StackTraceElement frame) {
    return Stream.of("org.junit.", "org.assertj.", "org.opentest4j.", "org.hamcrest.")
        .anyMatch(frame.getClassName()::startsWith);
  }
}
