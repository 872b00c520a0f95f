package dev.tutti.engine.matching;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Messages that a layer sends to its twin on another rank. They have negative contexts, cost no
 * credit, match no receive, and are handled on arrival.
 */
public final class ControlMessages {
  /** Takes in the messages of a context. The payload is valid only during the call. */
  public interface Handler {
    void received(
        int source, long context, long tag, MemorySegment payload, long offset, int bytes);
  }

  private final List<Handler> handlers = new ArrayList<>(4);

  /** Gives a layer a context of its own. All ranks register in the same order. */
  public long register(Handler handler) {
    handlers.add(handler);
    return -handlers.size();
  }

  public Handler handlerOf(long context) {
    return handlers.get((int) -context - 1);
  }
}
