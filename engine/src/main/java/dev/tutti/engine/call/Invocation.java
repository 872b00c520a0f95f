package dev.tutti.engine.call;

import dev.tutti.Op;
import org.jspecify.annotations.Nullable;

/**
 * The description of a call that communicates, with its arguments as the program gave them. Any of
 * them may be wrong or null. A communicator fills the same object for each call, so a backend
 * copies what it keeps.
 */
public final class Invocation {
  public CallType type = CallType.BARRIER;

  /** Whether it is the form of the method that returns a request. */
  public boolean isAsync;

  /** The method that the program called, if that is written on this call. */
  public @Nullable CallName within;

  /** Whether a receive is that of {@link dev.tutti.Communicator#matchingBytes}. */
  public boolean matchesBytes;

  // Each is a Span, or Blocks. A blocking receive that allocates leaves its span here.
  public @Nullable Object send;
  public @Nullable Object receive;

  public @Nullable Op op;
  public int root;

  public int destination;
  public int sendTag;
  public int source;
  public int receiveTag;

  // Of a split.
  public int color;
  public int key;

  /** Of a subset. */
  public int @Nullable [] ranks;

  /** Sets the arguments of a collective. */
  public Invocation collective(
      @Nullable Object send, @Nullable Object receive, @Nullable Op op, int root) {
    this.send = send;
    this.receive = receive;
    this.op = op;
    this.root = root;
    return this;
  }

  /** What errors call it. */
  @Override
  public String toString() {
    return CallName.describe(isAsync ? type.asyncName : type.toString(), within);
  }
}
