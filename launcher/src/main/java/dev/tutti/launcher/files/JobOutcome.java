package dev.tutti.launcher.files;

/**
 * How a job ended.
 *
 * @param report what the launcher prints about it, or nothing if that is empty
 */
public record JobOutcome(int status, String report) {
  public static final int CANCELLED_STATUS = 130;
  public static final JobOutcome SUCCESS = new JobOutcome(0, "");
  public static final JobOutcome CANCELLED = new JobOutcome(CANCELLED_STATUS, "");

  public static JobOutcome failure(String report) {
    return new JobOutcome(1, report);
  }
}
