package dev.tutti.simulator.network;

import dev.tutti.ElementType;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.matching.QueueTable.Entry;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.simulator.trace.Trace;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A message, from its send until its receive has the payload. */
public final class Envelope implements Packet {
  public final int source;
  final int destination;
  final long context;
  final long tag;
  final ElementType type;
  final long bytes;

  /** Whether the engine sent the payload ahead, rather than offering it. */
  final boolean inline;

  /** The send, until that is complete. */
  @Nullable Outgoing send;

  /** The payload, once it has been read. */
  @Nullable MemorySegment copy;

  long sentNanos;
  long arrivalNanos;

  /** Counts the sender's messages. */
  long serial;

  /** Where it was sent from, in a traced run. */
  public String sourceLine = "";

  // Its places among the messages that a MessageMatcher holds.
  final Entry<Envelope> byTag = new Entry<>(this);
  final Entry<Envelope> bySource = new Entry<>(this);
  @Nullable Envelope previousHeld;
  @Nullable Envelope nextHeld;

  Envelope(int source, Outgoing send, boolean inline) {
    this(
        source,
        send.destination(),
        send.context(),
        send.tag(),
        send.type(),
        send.byteSize(),
        inline);
    this.send = send;
  }

  Envelope(
      int source,
      int destination,
      long context,
      long tag,
      ElementType type,
      long bytes,
      boolean inline) {
    this.source = source;
    this.destination = destination;
    this.context = context;
    this.tag = tag;
    this.type = type;
    this.bytes = bytes;
    this.inline = inline;
  }

  Trace.Message traced(long deliveredNanos) {
    return new Trace.Message(
        source, destination, sentNanos, deliveredNanos, bytes, tag, !isUsers());
  }

  boolean isUsers() {
    return Contexts.isUsers(context);
  }

  /** Reads the payload, which only the sender's thread may do. */
  void readPayload() {
    if (copy == null && send != null) {
      copy = MemorySegment.ofArray(new byte[(int) bytes]);
      send.read(0, copy, 0, bytes);
    }
  }

  /** Completes the send, which only the sender's thread may do. */
  void completeSend() {
    Outgoing completed = send;
    send = null;
    if (completed != null) {
      completed.done();
    }
  }

  @Override
  public String toString() {
    return "the message %s[%d] with tag %d from rank %d to rank %d"
        .formatted(type, bytes / type.bytes(), tag, source, destination);
  }
}
