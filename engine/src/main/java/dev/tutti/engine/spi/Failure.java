package dev.tutti.engine.spi;

import dev.tutti.process.MissingDialect;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;

/**
 * Why a rank ends its job.
 *
 * @param status the job's exit status
 * @param summary one line that names the rank and the cause
 * @param cause what the rank threw, unless it aborted
 */
public record Failure(int status, String summary, Optional<Throwable> cause) {
  /** A rank's body threw. */
  public static Failure thrown(int rank, Throwable cause) {
    String summary = "rank " + rank + " failed: " + cause + MissingDialect.suffix(cause);
    return new Failure(1, summary, Optional.of(cause));
  }

  /** A rank called {@code abort}. */
  public static Failure aborted(int rank, int status, String reason) {
    String summary = "rank " + rank + " aborted with status " + status + ": " + reason;
    return new Failure(status, summary, Optional.empty());
  }

  /** The summary, followed by the cause's stack trace, with no final line break. */
  public String report() {
    if (cause.isEmpty()) {
      return summary;
    }
    StringWriter trace = new StringWriter();
    cause.get().printStackTrace(new PrintWriter(trace));
    // The trace starts with the cause's text, which the summary has already.
    String heading = cause.get().toString();
    String text = trace.toString();
    String rest = text.startsWith(heading) ? text.substring(heading.length()) : "\n" + text;
    return (summary + rest).stripTrailing();
  }
}
