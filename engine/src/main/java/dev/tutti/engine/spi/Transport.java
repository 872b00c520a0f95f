package dev.tutti.engine.spi;

import dev.tutti.TransportInfo;
import dev.tutti.engine.version.Version;
import dev.tutti.spi.HostName;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Carries one rank's envelopes, in order per destination, and moves bulk data. Matching, flow
 * control and messages to oneself are the engine's job. Ranks here are those of the whole job.
 *
 * <p>One thread at a time calls a transport, not always the same one. No method blocks unless it
 * says so: what cannot leave now is queued, and leaves during {@link #poll}. The engine calls
 * {@link #send} and {@link #fetch} also from inside {@link Inbox} callbacks.
 *
 * @deprecated Tutti's own transports use a smaller interface, which is not exported yet. This one
 *     stays the way to write a transport outside Tutti, and keeps working.
 */
@Deprecated(since = "0.2.0")
public interface Transport {
  /** Describes a transport that rests on nothing but Tutti. */
  static TransportInfo builtIn(String name) {
    return Version.ofBuiltIn(name);
  }

  /** This rank. */
  int rank();

  /** The number of ranks in the job. */
  int size();

  /** The transport's name, vendor and version. */
  TransportInfo info();

  /** The name of this rank's machine. */
  default String hostName() {
    return HostName.ofThisMachine();
  }

  /** Nanoseconds since some fixed moment. */
  default long nanoTime() {
    return System.nanoTime();
  }

  /** Says that a session starts, with its group of all ranks. It may throw to refuse. */
  default void begin(int session, Group world) {}

  /** Notes time that the program says it has computed for, which only a virtual clock needs. */
  default void computed(long nanos) {}

  /** Whether a rank's messages to itself go through the transport too. */
  default boolean carriesOwnMessages() {
    return false;
  }

  /** Memory that all ranks can reach. Either every rank of a job has it, or none. */
  default Optional<SharedMemory> sharedMemory() {
    return Optional.empty();
  }

  /** A quicker way for the short messages of blocking calls. */
  default Optional<FastLane> fastLane() {
    return Optional.empty();
  }

  /** Whether the ranks take turns on too few cores. All ranks of a job must answer alike. */
  default boolean isCrowded() {
    return false;
  }

  /** Whether it moves device memory itself, from {@link Payload#cudaAddress}. */
  default boolean takesCudaAddresses() {
    return false;
  }

  /** Whether the message is small enough for {@link #send}. */
  boolean carriesInline(Outgoing message);

  /**
   * Sends the envelope with its payload, and calls {@link Payload#done} once the payload is read.
   * Up to 192 bytes may be sent this way whatever {@link #carriesInline} says.
   */
  void send(Outgoing message);

  /**
   * Sends only the envelope. The payload is done when the destination has {@linkplain #fetch
   * fetched} it and it is no longer needed. Any number of offers can be open, and be fetched in any
   * order.
   */
  void offer(Outgoing message);

  /**
   * Moves an offered message into the target, and then calls {@link Payload#done}. The target is as
   * long as the message, or is empty to discard it.
   *
   * @param transfer what the transport gave to {@link Inbox#offered}
   */
  void fetch(int source, long transfer, Payload target);

  /**
   * Whether native code or a peer is moving a fetched payload in place, through its address. A call
   * that has failed waits for this to end before it gives the memory back to the program.
   */
  default boolean isMovingInPlace(Payload payload) {
    return false;
  }

  /**
   * Delivers some of what has arrived, and moves some of what is queued. It is fair between peers.
   *
   * @return whether anything happened
   */
  boolean poll(Inbox inbox);

  /**
   * Waits a little, because a blocking call has found nothing to do.
   *
   * @param attempt how often it has done so since anything happened
   * @return whether the wait is so long that the engine should look for finished peers
   */
  boolean idle(long attempt);

  /** Gives way briefly, because a test or probe has found nothing and is about to return. */
  default void relax() {}

  /**
   * Tells the others that this rank starts nothing more in a session. It may block until queued
   * envelopes have left, polling meanwhile, but does not wait for peers that have finished. Offers
   * stay open. Sessions count from 1, and the transport stays usable for the next.
   */
  void finish(int session, Inbox inbox);

  /**
   * Whether a peer has finished the session or has exited, and {@link #poll} has delivered all it
   * sent before and completed every offer that it fetched. The answer may lag, but becomes true if
   * the question is repeated.
   */
  boolean hasFinished(int peer, int session);

  /**
   * Ends the whole job. A transport of processes does not return.
   *
   * @return what the rank throws instead
   */
  RuntimeException abort(Failure failure);

  /**
   * Starts a collective that the transport can do faster, with the same result. All ranks must
   * decide alike, so the choice may depend only on what they share.
   *
   * @return a condition to poll until the collective is complete, or empty to leave it to the
   *     engine
   */
  default Optional<BooleanSupplier> takeOver(Call collective) {
    return Optional.empty();
  }
}
