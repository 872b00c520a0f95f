package dev.tutti.setup;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a collective set-up fail on all ranks alike, instead of leaving some to wait.
 *
 * <p>Descriptions and problems travel as data, which journals store and a replay compares. So their
 * words are part of the journal format.
 */
public final class CollectiveSetup {
  private final Communicator comm;
  private final String call;

  /** The call is the method that the program called. */
  public CollectiveSetup(Communicator comm, String call) {
    this.comm = comm.calledAs(call);
    this.call = call;
  }

  /** The communicator, whose calls have the set-up's name in errors. */
  public Communicator comm() {
    return comm;
  }

  /**
   * Collectively runs each rank's reading of its arguments, which must not communicate.
   *
   * @throws TuttiException on every rank, with the message of the lowest rank whose reading threw
   */
  public <T> T together(Supplier<T> reading) {
    T value = null;
    RuntimeException failure = null;
    try {
      value = reading.get();
    } catch (RuntimeException e) {
      failure = e;
    }
    String problem = failure == null ? null : "" + failure.getMessage();
    failTogether(Kind.INVALID_ARGUMENT, problem, failure);
    return requireNonNull(value);
  }

  /** Collectively checks that every rank describes an argument as rank 0 does. */
  public void requireSame(String name, String mine) {
    String atRoot = comm.broadcastString(mine, 0);
    String problem =
        mine.equals(atRoot) ? null : "%s: %s here, but %s on rank 0".formatted(name, mine, atRoot);
    failTogether(Kind.COLLECTIVE_MISMATCH, problem, null);
  }

  /** What a reading throws; the operation and the rank are added for it. */
  @SuppressWarnings("AnnotateFormatMethod") // The API has no dependency for that annotation.
  public static IllegalArgumentException problem(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }

  private void failTogether(Kind kind, @Nullable String problem, @Nullable Throwable cause) {
    int first = comm.allreduce(problem == null ? comm.size() : comm.rank(), Op.MIN);
    if (first < comm.size()) {
      String message = call + " on rank " + first + ": " + comm.broadcastString(problem, first);
      throw new TuttiException(kind, message, comm.rank() == first ? cause : null);
    }
  }
}
