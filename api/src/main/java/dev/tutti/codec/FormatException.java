package dev.tutti.codec;

import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A value cannot be written or read. The message names the innermost component at fault. */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Who is at fault. */
  public enum Reason {
    /** The value to write is not allowed. */
    BAD_VALUE,
    /** The sender's type is not the receiver's. */
    OTHER_TYPE,
    /** The bytes make no sense, or the user's code threw. */
    FAILED
  }

  private final Reason reason;
  private @Nullable String component;

  FormatException(Reason reason, String problem) {
    super(problem);
    this.reason = reason;
  }

  FormatException(String problem, @Nullable Throwable cause) {
    super(problem, cause);
    reason = Reason.FAILED;
  }

  static FormatException damaged(String problem) {
    return new FormatException(Reason.FAILED, problem);
  }

  static <T> T present(@Nullable T value, String name) throws FormatException {
    if (value == null) {
      throw new FormatException(
          Reason.BAD_VALUE, name + " is null, which only a record's component may be");
    }
    return value;
  }

  /** Any failure of a codec, as one of these. */
  public static FormatException of(Exception failure) {
    return switch (failure) {
      case FormatException known -> known;
      case EOFException end -> new FormatException("the bytes end before the value does", end);
      default -> new FormatException(failure.toString(), failure);
    };
  }

  public Reason reason() {
    return reason;
  }

  FormatException within(String outerComponent) {
    if (component == null) {
      component = outerComponent;
    }
    return this;
  }

  @Override
  public String getMessage() {
    return (component == null ? "" : "in " + component + ", ") + super.getMessage();
  }
}
