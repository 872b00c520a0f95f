package dev.tutti.engine;

import dev.tutti.PersistentRequest;
import dev.tutti.TuttiException.Kind;
import java.util.function.Supplier;

/** A request whose operation is started again and again. */
final class RepeatedRequest extends AsyncRequest implements PersistentRequest {
  private final Supplier<Operation> factory;
  private boolean closed;

  RepeatedRequest(Supplier<Operation> factory) {
    super(factory.get());
    this.factory = factory;
    reported = true;
  }

  @Override
  public void start() {
    member.enter("start");
    try {
      if (closed || !reported) {
        String problem =
            closed ? " is closed" : " was started already, and has not been awaited since";
        throw member.error(closed ? Kind.CLOSED : Kind.INVALID_STATE, "start", operation + problem);
      }
      if (operation instanceof Transfer transfer) {
        Checks.readable(member, "start", transfer.reattach());
      }
      if (operation.error() != null) {
        operation = factory.get();
      }
      member.state.progress.startAsync(operation);
      reported = false;
    } finally {
      member.leave();
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
