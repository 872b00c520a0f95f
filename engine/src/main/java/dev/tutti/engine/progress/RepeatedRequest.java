package dev.tutti.engine.progress;

import dev.tutti.PersistentRequest;
import dev.tutti.TuttiException.Kind;
import java.util.function.Supplier;

/** A request whose operation is started again and again. */
public final class RepeatedRequest extends AsyncRequest implements PersistentRequest {
  private final Supplier<Operation> factory;
  private boolean closed;

  public RepeatedRequest(Supplier<Operation> factory) {
    super(factory.get());
    this.factory = factory;
    reported = true;
  }

  @Override
  public void start() {
    member.guard.enter("start");
    try {
      member.requireOpen("start");
      if (closed || !reported) {
        String problem =
            closed ? " is closed" : " was started already, and has not been awaited since";
        throw member.error(closed ? Kind.CLOSED : Kind.INVALID_STATE, "start", operation + problem);
      }
      operation.rewind();
      if (operation.error() != null) {
        operation = factory.get();
      }
      progress.startAsync(operation);
      reported = false;
    } finally {
      member.guard.leave();
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
