package dev.tutti.diagnostics.intercept;

import dev.tutti.process.LibraryClasses;

/** Finds the program's own line in the current stack. */
public final class SourceLine {
  private SourceLine() {}

  public static String ofCaller() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames.filter(frame -> LibraryClasses.isProgram(frame.getClassName())).findFirst())
        .map(frame ->
            frame.getClassName()
                + "."
                + frame.getMethodName()
                + ("(" + frame.getFileName() + ":" + frame.getLineNumber() + ")"))
        .orElse("");
  }
}
