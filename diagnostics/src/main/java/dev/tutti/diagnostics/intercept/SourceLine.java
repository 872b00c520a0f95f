package dev.tutti.diagnostics.intercept;

import dev.tutti.process.LibraryClasses;

/** Finds the program's own line in the current stack. */
public final class SourceLine {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  // Telling a class by its name is slow.
  private static final ClassValue<Boolean> IS_PROGRAM =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return LibraryClasses.isProgram(type.getName());
        }
      };

  private SourceLine() {}

  public static String ofCaller() {
    return WALKER
        .walk(
            frames -> frames.filter(frame -> IS_PROGRAM.get(frame.getDeclaringClass())).findFirst())
        .map(frame ->
            frame.getClassName()
                + "."
                + frame.getMethodName()
                + ("(" + frame.getFileName() + ":" + frame.getLineNumber() + ")"))
        .orElse("");
  }
}
