package dev.tutti.engine.front;

import dev.tutti.Request;
import dev.tutti.Status;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import org.jspecify.annotations.Nullable;

/** Where the methods of a communicator take their calls. */
interface CallSink {
  Backend backend();

  /**
   * Takes the rank for a call, and gives the description to fill in. Each of the other methods
   * gives the rank back.
   */
  Invocation begin(CallType type, boolean isAsync);

  void end(Invocation call);

  default @Nullable Status message(Invocation call) {
    try {
      return backend().message(call);
    } finally {
      end(call);
    }
  }

  default void collective(Invocation call) {
    try {
      backend().collective(call);
    } finally {
      end(call);
    }
  }

  default Request request(Invocation call) {
    try {
      return backend().request(call);
    } finally {
      end(call);
    }
  }
}
