package dev.tutti;

import org.jspecify.annotations.Nullable;

/** A call failed. The message names the operation, the rank and the values at fault. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class TuttiException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. Later releases may add kinds. */
  public enum Kind {
    /** An argument or a setting is not allowed. Nothing was sent. */
    INVALID_ARGUMENT,
    /** The communicator or persistent request is closed. */
    CLOSED,
    /** A request is pending when it must not be, or a limit of the library is reached. */
    INVALID_STATE,
    /**
     * Two threads were in collectives of one communicator, an op or a routine called from inside
     * another call, or a rank with several threads was given memory that is for one thread only.
     */
    CONCURRENT_USE,
    /** A message was longer than the span that was to receive it. */
    TRUNCATION,
    /** A message had another element type than the span that was to receive it. */
    TYPE_MISMATCH,
    /** Ranks disagree on a collective's kind, root, op, type or length. */
    COLLECTIVE_MISMATCH,
    /** The call waits for a rank that has finished, or for its own rank. */
    PEER_FINISHED,
    /** The transport, or a device, is missing or has failed. */
    TRANSPORT,
    /** The rank's own code threw the cause, in its body, an op or a codec. */
    RANK_FAILED
  }

  private final Kind kind;

  /** An error of the given kind. */
  public TuttiException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** An error of the given kind that another one caused. */
  public TuttiException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
