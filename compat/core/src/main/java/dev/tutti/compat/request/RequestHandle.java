package dev.tutti.compat.request;

import dev.tutti.TuttiException;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.error.MpiError;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A program's handle on an operation. It is null, inactive or active, as the standard has it. */
public final class RequestHandle {
  /** That of the communicator which made it. */
  public final ErrorHandler errors;

  private final Runnable onFree;
  private @Nullable Supplier<Operation> starter;
  private @Nullable Operation active;

  private RequestHandle(
      ErrorHandler errors,
      @Nullable Supplier<Operation> starter,
      @Nullable Operation active,
      Runnable onFree) {
    this.onFree = onFree;
    this.errors = errors;
    this.starter = starter;
    this.active = active;
  }

  /** The request of a call that has started, or with no operation a null request. */
  public static RequestHandle of(ErrorHandler errors, @Nullable Operation started) {
    return new RequestHandle(errors, null, started, () -> {});
  }

  public static RequestHandle persistent(
      ErrorHandler errors, Supplier<Operation> starter, Runnable onFree) {
    return new RequestHandle(errors, starter, null, onFree);
  }

  public boolean isNull() {
    return starter == null && active == null;
  }

  public boolean isActive() {
    return active != null;
  }

  public void start() {
    if (starter == null) {
      throw ErrorClass.REQUEST.error("the request has been freed");
    }
    if (active != null) {
      throw ErrorClass.REQUEST.error("the request's last start has not been waited for");
    }
    active = starter.get();
  }

  public MpiStatus await(String call) {
    Operation operation = active;
    if (operation == null) {
      return MpiStatus.EMPTY;
    }
    try {
      return outcome(operation, call);
    } finally {
      active = null;
    }
  }

  /** Like {@link #await}, but empty instead of waiting. */
  public Optional<MpiStatus> test(String call) {
    return isOver() ? Optional.of(await(call)) : Optional.empty();
  }

  /** Like {@link #test}, but the request stays active. */
  public Optional<MpiStatus> peek(String call) {
    if (active == null) {
      return Optional.of(MpiStatus.EMPTY);
    }
    return active.test() ? Optional.of(outcome(active, call)) : Optional.empty();
  }

  public void cancel() {
    if (active != null) {
      active.cancel();
    }
  }

  /** Makes it null. What it has started goes on. */
  public void free(UnwatchedOperations unwatched) {
    if (active != null) {
      unwatched.add(active);
    }
    if (starter != null) {
      onFree.run();
    }
    active = null;
    starter = null;
  }

  boolean isOver() {
    return active == null || active.test();
  }

  @Nullable Operation active() {
    return active;
  }

  private MpiStatus outcome(Operation operation, String call) {
    try {
      return operation.await();
    } catch (TuttiException | MpiError e) {
      throw errors.handle(call, e);
    }
  }
}
