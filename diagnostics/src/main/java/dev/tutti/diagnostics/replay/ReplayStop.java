package dev.tutti.diagnostics.replay;

/** A replay cannot go on. It is an error, so that the program's own handlers leave it alone. */
public final class ReplayStop extends Error {
  private static final long serialVersionUID = 1L;

  /** Why. */
  public enum Reason {
    /** The program does something other than the record has. */
    DIFFERS,
    /** The program goes on where the recorded rank was cut off. */
    RECORD_ENDS,
    /** The program threw or aborted. */
    PROGRAM_FAILED,
    /** The rest of the journal cannot be read. */
    DAMAGED
  }

  private final Reason reason;
  private final int status;

  ReplayStop(Reason reason, int status, String report) {
    super(Printable.lines(report));
    this.reason = reason;
    this.status = status;
  }

  /** Why. */
  public Reason reason() {
    return reason;
  }

  /** The same stop, with one more line in its report. */
  ReplayStop adding(String line) {
    return new ReplayStop(reason, status, getMessage() + System.lineSeparator() + line);
  }

  /** The replay's exit status. */
  public int status() {
    return status;
  }
}
