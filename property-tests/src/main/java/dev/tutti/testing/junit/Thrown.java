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
record Thrown(
    Kind kind,
    String heading,
    String message,
    List<String> comparison,
    List<StackTraceElement> stack,
    List<Thrown> cause,
    List<Thrown> suppressed) {

  enum Kind {
    ASSERTION,
    ASSUMPTION,
    ERROR
  }

  static Thrown of(Throwable throwable) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(throwable);
    return of(throwable, seen);
  }

  private static Thrown of(Throwable throwable, Set<Throwable> seen) {
    return new Thrown(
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
  private static List<Thrown> unseen(Stream<Throwable> throwables, Set<Throwable> seen) {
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
    Wire.writeText(out, kind.name());
    Wire.writeText(out, heading);
    Wire.writeText(out, message);
    Wire.writeTexts(out, comparison);
    out.writeInt(stack.size());
    for (StackTraceElement frame : stack) {
      Wire.writeText(out, requireNonNullElse(frame.getModuleName(), ""));
      Wire.writeText(out, frame.getClassName());
      Wire.writeText(out, frame.getMethodName());
      Wire.writeText(out, requireNonNullElse(frame.getFileName(), ""));
      out.writeInt(frame.getLineNumber());
    }
    for (List<Thrown> related : List.of(cause, suppressed)) {
      out.writeInt(related.size());
      for (Thrown each : related) {
        each.write(out);
      }
    }
  }

  static Thrown read(DataInput in) throws IOException {
    return new Thrown(
        Kind.valueOf(Wire.readText(in)),
        Wire.readText(in),
        Wire.readText(in),
        Wire.readTexts(in),
        readStack(in),
        readAll(in),
        readAll(in));
  }

  private static List<StackTraceElement> readStack(DataInput in) throws IOException {
    List<StackTraceElement> stack = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      String module = Wire.readText(in);
      String type = Wire.readText(in);
      String method = Wire.readText(in);
      String file = Wire.readText(in);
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

  private static List<Thrown> readAll(DataInput in) throws IOException {
    List<Thrown> all = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      all.add(read(in));
    }
    return all;
  }
}
