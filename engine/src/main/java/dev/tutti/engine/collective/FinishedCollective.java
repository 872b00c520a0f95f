package dev.tutti.engine.collective;

import dev.tutti.Span;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.Operation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a request keeps of a collective that went well, once its task serves another call. */
final class FinishedCollective extends Operation {
  private final CallType type;
  private final int root;
  private final long sequence;

  FinishedCollective(Endpoint endpoint, CollectiveTask task) {
    super(endpoint.member, endpoint.progress, null);
    type = task.callType();
    root = task.peer();
    sequence = task.sequence;
  }

  @Override
  protected void begin() {
    throw new IllegalStateException(this + " cannot start again");
  }

  @Override
  public @Nullable String obstacle(boolean blocked) {
    return null;
  }

  @Override
  protected void withdraw() {}

  @Override
  protected String describe() {
    return "a finished " + type;
  }

  @Override
  public CallType callType() {
    return type;
  }

  @Override
  public int peer() {
    return root;
  }

  @Override
  public long tag() {
    return sequence;
  }

  @Override
  public Optional<Span> input() {
    return Optional.empty();
  }

  @Override
  public Optional<Span> output() {
    return Optional.empty();
  }

  @Override
  public int[] awaitedRanks() {
    return new int[0];
  }
}
