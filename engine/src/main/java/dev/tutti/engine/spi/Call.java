package dev.tutti.engine.spi;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Status;
import java.util.List;
import java.util.Optional;

/**
 * One operation of a rank, as observers and transports see it. The engine reuses the object once
 * the operation is over. {@code toString} shows the call with its arguments.
 */
public interface Call {
  /** Memory that a call reads, or writes. */
  record Access(Span span, boolean isWritten) {}

  /** Which operation this is. */
  CallKind kind();

  /** The ranks of its communicator. */
  Group group();

  /** The calling rank, in the group. */
  int rank();

  /** The destination, source or root as given, or {@code NO_RANK} if the call has none. */
  int peer();

  /** The tag as given, or the number of collectives that the communicator had before this one. */
  long tag();

  /** What the call reads, if anything. */
  Optional<Span> input();

  /** What the call writes, if anything. Once it is complete, this holds the data delivered. */
  Optional<Span> output();

  /** The op of a reduction. */
  default Optional<Op> op() {
    return Optional.empty();
  }

  /** What the ranks of a collective must agree on. */
  default Optional<Signature> signature() {
    return Optional.empty();
  }

  /** The message that a complete receive or probe matched. */
  default Status status() {
    return Status.NONE;
  }

  /** Whether the program goes on meanwhile: a request, or a probe that does not wait. */
  boolean isAsync();

  /** Whether it has completed or failed, which the program may not know yet. */
  boolean isDone();

  /** The program's memory that the call uses. Of a routine, only what that declares. */
  default List<Access> accesses() {
    return List.of();
  }

  /**
   * Makes an asynchronous call that is about to start work on copies of the program's memory, so
   * that an observer decides when the program sees the results.
   *
   * @return the copy of each of the {@link #accesses}, as they were before this
   */
  default List<Span> detach() {
    return List.of();
  }

  /** Why the call failed, if it did. */
  Optional<RuntimeException> failure();

  /** The ranks of the job that it waits for now; {@code ANY_SOURCE} stands for any in the group. */
  int[] awaitedRanks();
}
