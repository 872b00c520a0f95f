package dev.tutti.request;

import dev.tutti.Span;
import dev.tutti.spi.RankRequest;
import org.jspecify.annotations.Nullable;

/** What every request of the engine, a recorder or a replayer can do beyond {@link RankRequest}. */
public interface EngineRequest extends RankRequest {
  /** An empty queue for this rank's requests. */
  CompletionQueue newQueue();

  /** Once it is complete: the memory that a receive without a span has allocated, if any. */
  @Nullable Span allocated();
}
