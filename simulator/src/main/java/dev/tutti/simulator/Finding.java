package dev.tutti.simulator;

import dev.tutti.spi.Unstable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A bug that a {@link Checker} found. {@code toString} is the whole report.
 *
 * @param kind what sort of bug it is
 * @param description what happened, in one or more lines
 * @param sites the ranks involved and their lines in the program, the first at fault first
 * @param story the events that led to it; those marked {@code *} depart from the plain schedule
 * @param departures how many choices differ from the plain schedule's
 * @param token replays it, with {@link Checker#replay}
 * @param cause what a rank threw, if anything
 * @param hint how such a bug is usually fixed
 */
public record Finding(
    Kind kind,
    String description,
    List<Site> sites,
    List<String> story,
    int departures,
    String token,
    Optional<Throwable> cause,
    String hint) {
  /** Only a checker makes findings, which may gain components. */
  @Unstable
  public Finding {}

  /** A finding with the hint of its kind. */
  @Unstable
  public Finding(
      Kind kind,
      String description,
      List<Site> sites,
      List<String> story,
      int departures,
      String token,
      Optional<Throwable> cause) {
    this(kind, description, sites, story, departures, token, cause, kind.hint());
  }

  /**
   * A place in one rank's program.
   *
   * @param rank the rank, in the job
   * @param sourceLine a line as in a stack trace, or empty if there is none to point at, or too
   *     many ranks
   */
  public record Site(int rank, String sourceLine) {
    /** Only a checker makes sites, which may gain components. */
    @Unstable
    public Site {}
  }

  /** The sorts of bug. Later releases may add some. */
  public enum Kind {
    DEADLOCK(
        "A send may wait for its receive, and a collective for all ranks. Start one side with an Async call, use sendReceive, or check the source, tag and order of the calls."),
    COLLECTIVE_MISMATCH(
        "Every rank must start the same collectives in the same order, with the same root, op, type and length."),
    TRUNCATION(
        "Receive into a longer span, or let receive(source, tag) allocate. Check that the message is the one you meant to match."),
    TYPE_MISMATCH(
        "Send and receive the same element type, and give different kinds of message different tags."),
    INVALID_ARGUMENT("Correct the value that the message names."),
    USE_AFTER_CLOSE(
        "Close a communicator or persistent request only after its last use. In mpi.*, a rank that a split leaves out gets COMM_NULL, which it cannot use."),
    SPAN_CHANGED_WHILE_PENDING(
        "A span belongs to its request until that is complete. Await it first, or use a second buffer."),
    OVERLAPPING_SPANS("Await the pending request first, or give each call its own memory."),
    MEMORY_FREED_WHILE_PENDING("Await the request before freeing its memory or closing its arena."),
    REQUEST_NEVER_COMPLETED("Await every request, or cancel it if it is a receive."),
    REQUEST_STARTED_TWICE("Await a persistent request before starting it again."),
    MESSAGE_NEVER_RECEIVED("Every send needs a receive with its source, tag and communicator."),
    COMMUNICATOR_NOT_CLOSED(
        "Close it when done with it, with try-with-resources. A program that imports mpi.* must call MPI.Finalize."),
    POLLING(
        "Check that what is polled for is ever sent. If the loop ends by itself later, raise the poll budget."),
    EXCEPTION(
        "If only some schedules fail, the program relies on an order of messages or completions that nothing enforces, or reads a span before its request is complete."),
    RESULTS_DIFFER(
        "Receive from named ranks, or put what arrives in a fixed order before using it."),
    NONDETERMINISTIC(
        "Use comm.time() for the clock, seed random numbers, and keep no state in static fields, or no schedule can be repeated. Threads that communicate at the same time also make runs differ."),
    INVALID_STATE("The message says what was pending, or which limit was reached."),
    NEVER_ENDS(
        "Check the conditions of the loops at these lines. If the program is only long, give it a smaller input, or more time with --seconds, or timeLimit() in Java.");

    private final String hint;

    Kind(String hint) {
      this.hint = hint;
    }

    /** How such a bug is usually fixed. */
    public String hint() {
      return hint;
    }

    /** The name in plain words. */
    @Override
    public String toString() {
      return switch (this) {
        case POLLING -> "polling without progress (a suspicion)";
        case NEVER_ENDS -> "a run that does not end (a suspicion)";
        case NONDETERMINISTIC -> "nondeterministic program";
        default -> name().toLowerCase(Locale.ROOT).replace('_', ' ');
      };
    }
  }

  /** The ranks involved. */
  public List<Integer> ranks() {
    return sites.stream().map(Site::rank).distinct().toList();
  }

  @Override
  public String toString() {
    return withoutToken() + "\nReplay token: " + token;
  }

  String withoutToken() {
    StringBuilder text = new StringBuilder("Found: " + kind + "\n\n" + description + "\n");
    for (Site site : sites) {
      if (!description.contains(site.sourceLine())) {
        text.append("  rank %d at %s\n".formatted(site.rank(), site.sourceLine()));
      }
    }
    if (!story.isEmpty()) {
      text.append(
          departures == 0
              ? "\nIt happens on the plain schedule:\n"
              : "\nIt needs the steps marked *:\n");
      story.forEach(line -> text.append("  ").append(line).append('\n'));
    }
    return text.append("\nHint: ").append(hint).toString();
  }
}
