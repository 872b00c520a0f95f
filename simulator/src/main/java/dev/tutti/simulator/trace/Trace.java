package dev.tutti.simulator.trace;

import dev.tutti.spi.Unstable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What the ranks of one run did, and when. Times are nanoseconds since its start.
 *
 * @param ranks the number of ranks
 * @param calls the calls, in the order in which they started
 * @param messages the messages that arrived, the library's own included
 * @param failure how the run failed, if it did
 * @param isTruncated whether the run had more calls or messages than a trace keeps
 * @param regions the stretches of time that the program has named, in the order of their starts
 */
public record Trace(
    int ranks,
    List<Call> calls,
    List<Message> messages,
    Optional<Failure> failure,
    boolean isTruncated,
    List<Region> regions) {
  /** Copies the lists. Only Tutti makes traces, which may gain components, as may their parts. */
  @Unstable
  public Trace {
    calls = List.copyOf(calls);
    messages = List.copyOf(messages);
    regions = List.copyOf(regions);
  }

  /** A trace without regions. */
  @Unstable
  public Trace(
      int ranks,
      List<Call> calls,
      List<Message> messages,
      Optional<Failure> failure,
      boolean isTruncated) {
    this(ranks, calls, messages, failure, isTruncated, List.of());
  }

  /** Replaces the file: with Chrome trace JSON if its name ends in .json, or else with the page. */
  public void write(Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
        writeChromeJson(out);
      } else {
        writePage(out);
      }
    }
  }

  /** Writes one self-contained HTML page with the timeline and the traffic. It is all ASCII. */
  public void writePage(Writer out) throws IOException {
    Page.write(this, out);
  }

  /** Writes the Chrome trace event format, which Perfetto reads. It is all ASCII. */
  public void writeChromeJson(Writer out) throws IOException {
    ChromeJson.write(this, out);
  }

  /**
   * One call of a rank.
   *
   * @param rank the calling rank, in the job
   * @param name the method, such as {@code send}
   * @param text the call with its arguments
   * @param sourceLine where the program made it
   * @param peer the rank in the job that a send, receive or probe names, or else -1
   * @param startNanos when it started
   * @param endNanos when it completed, or when the run ended if it never did
   * @param isAsync whether the rank went on meanwhile
   * @param isComplete whether it ended before the run did
   * @param isFailed whether it failed, or is part of the run's failure
   */
  public record Call(
      int rank,
      String name,
      String text,
      String sourceLine,
      int peer,
      long startNanos,
      long endNanos,
      boolean isAsync,
      boolean isComplete,
      boolean isFailed) {
    /** For Tutti. */
    @Unstable
    public Call {}
  }

  /**
   * One message.
   *
   * @param source the sending rank, in the job
   * @param destination the receiving rank, in the job
   * @param sentNanos when it left
   * @param receivedNanos when its destination took it in
   * @param bytes the size of its payload
   * @param tag its tag
   * @param isInternal whether it belongs to a collective or a library, not to a send
   */
  public record Message(
      int source,
      int destination,
      long sentNanos,
      long receivedNanos,
      long bytes,
      long tag,
      boolean isInternal) {
    /** For Tutti. */
    @Unstable
    public Message {}
  }

  /**
   * How a run failed.
   *
   * @param title the kind of failure, in a few words
   * @param description what happened, in one or more lines
   * @param ranks the ranks involved
   * @param story the events that led to a checker's finding, or none
   * @param token replays such a finding, or is empty
   * @param firstCause the index of the call after which the run left the plain schedule, or -1
   */
  public record Failure(
      String title,
      String description,
      List<Integer> ranks,
      List<String> story,
      String token,
      int firstCause) {
    /** For Tutti. */
    @Unstable
    public Failure {}

    /** A failure that no checker has found. */
    @Unstable
    public Failure(String title, String description, List<Integer> ranks) {
      this(title, description, ranks, List.of(), "", -1);
    }
  }

  /**
   * A stretch of a rank's time that the program has named.
   *
   * @param rank the rank, in the job
   * @param name what the program calls it
   * @param sourceLine where it began
   * @param startNanos when it began
   * @param endNanos when it was closed, or when the run ended if it never was
   */
  public record Region(int rank, String name, String sourceLine, long startNanos, long endNanos) {
    /** For Tutti. */
    @Unstable
    public Region {}

    /** So that it can be drawn as one. */
    Call asCall() {
      return new Call(rank, name, name, sourceLine, -1, startNanos, endNanos, false, true, false);
    }
  }
}
