package dev.tutti.testing.junit;

/** A rank ended in another way than by failing an assertion or an assumption. */
final class RankFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RankFailure(String message) {
    super(message);
  }

  /** Stands in for a cause, and prints as that did. */
  @SuppressWarnings("OverrideThrowableToString") // The message already names the original class.
  static final class Copy extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Copy(String heading) {
      super(heading);
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
