package dev.tutti.launcher;

/**
 * How a job ended.
 *
 * @param report what the launcher prints about it, or nothing if that is empty
 */
record Outcome(int status, String report) {
  static final Outcome SUCCESS = new Outcome(0, "");
  static final Outcome CANCELLED = new Outcome(Launcher.CANCELLED, "");

  static Outcome failure(String report) {
    return new Outcome(1, report);
  }
}
