package dev.tutti.testing.junit;

import static java.util.Objects.requireNonNullElse;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * What a rank threw, as plain data that can leave its process.
 *
 * @param heading the first line of its printed stack trace
 * @param comparison the expected and the actual value, or nothing
 * @param cause one or none
 */
record ThrownData(
    Kind kind,
    String heading,
    String message,
    List<String> comparison,
    List<StackTraceElement> stack,
    List<ThrownData> cause,
    List<ThrownData> suppressed) {

  enum Kind {
    ASSERTION,
    ASSUMPTION,
    ERROR
  }

  static ThrownData of(Throwable throwable) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(throwable);
    return of(throwable, seen);
  }

  private static ThrownData of(Throwable throwable, Set<Throwable> seen) {
    return new ThrownData(
        switch (throwable) {
          case AssertionError _ -> Kind.ASSERTION;
          case TestAbortedException _ -> Kind.ASSUMPTION;
          default -> Kind.ERROR;
        },
        throwable.toString(),
        requireNonNullElse(throwable.getMessage(), throwable.toString()),
        throwable instanceof AssertionFailedError e && e.isExpectedDefined() && e.isActualDefined()
            ? List.of(
                e.getExpected().getStringRepresentation(), e.getActual().getStringRepresentation())
            : List.of(),
        List.of(throwable.getStackTrace()),
        unseen(Stream.ofNullable(throwable.getCause()), seen),
        unseen(Arrays.stream(throwable.getSuppressed()), seen));
  }

  // Causes may form a cycle.
  private static List<ThrownData> unseen(Stream<Throwable> throwables, Set<Throwable> seen) {
    return throwables.filter(seen::add).map(each -> of(each, seen)).toList();
  }

  /**
   * What JUnit should see: the same kind of outcome and the same stack. It names the combination
   * too, because Surefire prints only its index.
   */
  Throwable onRank(int rank, Combination combination) {
    return withText(
        "rank %d of %s: %s".formatted(rank, combination, kind == Kind.ERROR ? heading : message));
  }

  /** Likewise, with another message. */
  Throwable withText(String text) {
    return complete(
        switch (kind) {
          case ASSERTION ->
              comparison.isEmpty()
                  ? new AssertionFailedError(text)
                  : new AssertionFailedError(text, comparison.get(0), comparison.get(1));
          case ASSUMPTION -> new TestAbortedException(text);
          case ERROR -> new RankFailure(text);
        });
  }

  private Throwable complete(Throwable throwable) {
    throwable.setStackTrace(stack.toArray(StackTraceElement[]::new));
    cause.forEach(each -> throwable.initCause(each.copy()));
    suppressed.forEach(each -> throwable.addSuppressed(each.copy()));
    return throwable;
  }

  private Throwable copy() {
    return complete(new RankFailure.Copy(heading));
  }

  void write(DataOutput out) throws IOException {
    LongText.writeText(out, kind.name());
    LongText.writeText(out, heading);
    LongText.writeText(out, message);
    LongText.writeTexts(out, comparison);
    out.writeInt(stack.size());
    for (StackTraceElement frame : stack) {
      LongText.writeText(out, requireNonNullElse(frame.getModuleName(), ""));
      LongText.writeText(out, frame.getClassName());
      LongText.writeText(out, frame.getMethodName());
      LongText.writeText(out, requireNonNullElse(frame.getFileName(), ""));
      out.writeInt(frame.getLineNumber());
    }
    for (List<ThrownData> related : List.of(cause, suppressed)) {
      out.writeInt(related.size());
      for (ThrownData each : related) {
        each.write(out);
      }
    }
  }

  static ThrownData read(DataInput in) throws IOException {
    return new ThrownData(
        Kind.valueOf(LongText.readText(in)),
        LongText.readText(in),
        LongText.readText(in),
        LongText.readTexts(in),
        readStack(in),
        readAll(in),
        readAll(in));
  }

  private static List<StackTraceElement> readStack(DataInput in) throws IOException {
    List<StackTraceElement> stack = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      String module = LongText.readText(in);
      String type = LongText.readText(in);
      String method = LongText.readText(in);
      String file = LongText.readText(in);
      stack.add(
          new StackTraceElement(
              null,
              module.isEmpty() ? null : module,
              null,
              type,
              method,
              file.isEmpty() ? null : file,
              in.readInt()));
    }
    return stack;
  }

  private static List<ThrownData> readAll(DataInput in) throws IOException {
    List<ThrownData> all = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      all.add(read(in));
    }
    return all;
  }
}
