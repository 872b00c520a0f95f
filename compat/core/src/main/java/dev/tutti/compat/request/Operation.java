package dev.tutti.compat.request;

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
  private @Nullable Request pending;
  private MpiStatus status;
  private @Nullable RuntimeException failure;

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
    if (failure != null) {
      throw failure;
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
    if (isReceive && pending != null && pending.cancel()) {
      pending = null;
      status = MpiStatus.CANCELLED;
    }
  }

  private void settle(boolean waits) {
    Request request = pending;
    try {
      if (request != null && (waits || request.test())) {
        status = completion.apply(request.await());
        pending = null;
      }
    } catch (TuttiException | MpiError e) {
      failure = e;
      pending = null;
    }
  }
}
