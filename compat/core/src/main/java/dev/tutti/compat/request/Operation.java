package dev.tutti.compat.request;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Status;
import dev.tutti.TuttiException;
import dev.tutti.compat.error.MpiError;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a call has started, or else its outcome. */
public final class Operation {
  /** A call that is over, and received nothing. */
  public static final Operation DONE = done(MpiStatus.EMPTY);

  private final Function<Status, MpiStatus> completion;
  private final boolean isReceive;
  // One thread may cancel while another waits.
  private volatile @Nullable Request pending;
  private volatile boolean isCancelling;
  private volatile MpiStatus status;
  private volatile @Nullable RuntimeException failure;

  private Operation(
      @Nullable Request pending,
      Function<Status, MpiStatus> completion,
      boolean isReceive,
      MpiStatus status) {
    this.pending = pending;
    this.completion = completion;
    this.isReceive = isReceive;
    this.status = status;
  }

  public static Operation done(MpiStatus status) {
    return new Operation(null, MpiStatus::of, false, status);
  }

  /** A receive. The completion hands the message to the program. */
  public static Operation receiving(Request request, Function<Status, MpiStatus> completion) {
    return new Operation(request, completion, true, MpiStatus.EMPTY);
  }

  /** A send, or a collective that gives this rank nothing. */
  public static Operation pending(Request request) {
    return new Operation(request, _ -> MpiStatus.EMPTY, false, MpiStatus.EMPTY);
  }

  /** A collective, with what hands its result to the program. */
  public static Operation pending(Request request, Runnable delivery) {
    Function<Status, MpiStatus> completion =
        _ -> {
          delivery.run();
          return MpiStatus.EMPTY;
        };
    return new Operation(request, completion, false, MpiStatus.EMPTY);
  }

  /** Waits until it is over, and throws if it has failed. */
  public MpiStatus await() {
    settle(/* waits= */ true);
    RuntimeException thrown = failure;
    if (thrown != null) {
      throw thrown;
    }
    return status;
  }

  /** Whether it is over, for better or worse. */
  boolean test() {
    settle(/* waits= */ false);
    return pending == null;
  }

  /** Tutti's request, unless this is known to be over. */
  @Nullable Request pending() {
    return pending;
  }

  boolean isReceive() {
    return isReceive;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** The standard lets a cancellation fail, and that of a send always does. */
  void cancel() {
    Request request = pending;
    if (isReceive && request != null) {
      isCancelling = true;
      if (request.cancel()) {
        settle(/* waits= */ true);
      }
    }
  }

  private void settle(boolean waits) {
    Request request = pending;
    try {
      if (request != null && (waits || request.test())) {
        Status outcome = request.await();
        boolean isCancelled = isCancelling && outcome.source() == Communicator.NO_RANK;
        status = isCancelled ? MpiStatus.CANCELLED : completion.apply(outcome);
        pending = null;
      }
    } catch (TuttiException | MpiError e) {
      failure = e;
      pending = null;
    }
  }
}
