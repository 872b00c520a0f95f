package dev.tutti.launcher;

/**
 * A job cannot start, because of wrong usage or a missing prerequisite. The message is one line.
 */
public final class LaunchException extends RuntimeException {
  /** The exit status of a command that ends with this exception. */
  public static final int STATUS = 2;

  private static final long serialVersionUID = 1L;

  /** A refusal that says what is wrong. */
  public LaunchException(String message) {
    super(message);
  }

  /** A refusal that another error caused. */
  public LaunchException(String message, Throwable cause) {
    super(message, cause);
  }
}
