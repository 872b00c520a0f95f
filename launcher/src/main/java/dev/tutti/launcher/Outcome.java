package dev.tutti.launcher;

/**
 * How a job ended.
 *
 * @param report what the launcher prints about it, or nothing if that is empty
 */
record Outcome(int status, String report) {
  static final Outcome SUCCESS = new Outcome(0, "");

  /** The status is what a shell gives for Ctrl-C. */
  static final Outcome CANCELLED = new Outcome(130, "");

  static Outcome failure(String report) {
    return new Outcome(1, report);
  }
}
