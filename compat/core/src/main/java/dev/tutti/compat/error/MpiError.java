package dev.tutti.compat.error;

import org.jspecify.annotations.Nullable;

/** A failed call, on its way to becoming a dialect's {@code MPIException}. */
public final class MpiError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public final ErrorClass errorClass;

  public MpiError(ErrorClass errorClass, String problem, @Nullable Throwable cause) {
    super(problem, cause);
    this.errorClass = errorClass;
  }

  /** The error of a call that programs may mention, but not make. */
  public static MpiError unsupported(String feature) {
    return ErrorClass.UNSUPPORTED_OPERATION.error("Tutti does not support %s", feature);
  }

  /** Returns an argument, which must be there. */
  public static <T> T present(@Nullable T value, String name) {
    if (value == null) {
      throw ErrorClass.ARG.error("%s is null", name);
    }
    return value;
  }

  /** Returns an array that has an entry for each of so many things. */
  public static int[] atLeast(int length, int @Nullable [] values, String name) {
    int[] given = present(values, "the array of " + name);
    if (given.length < length) {
      throw ErrorClass.ARG.error(
          "the array of %s has %d entries, but needs %d", name, given.length, length);
    }
    return given;
  }
}
