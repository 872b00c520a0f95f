package dev.tutti.engine.call;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;

/** What every {@link Call} of the engine is. */
public interface TypedCall extends Call {
  CallType callType();

  @Override
  default CallKind kind() {
    return callType().kind;
  }
}
