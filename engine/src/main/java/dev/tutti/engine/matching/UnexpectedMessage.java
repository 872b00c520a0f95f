package dev.tutti.engine.matching;

import dev.tutti.ElementType;
import dev.tutti.engine.matching.QueueTable.Entry;
import dev.tutti.engine.spi.Outgoing;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A message that came before its receive. */
public final class UnexpectedMessage {
  /** The payload of a message that came with one. */
  public final MemorySegment buffer;

  public int source;
  public long context;
  public long tag;
  public ElementType type = ElementType.BYTE;
  public long bytes;

  /** Whether the payload is in {@link #buffer}, rather than still with its sender. */
  public boolean buffered;

  /** The transport's number for a payload that another rank holds. */
  public long transfer;

  /** The send, if this rank itself holds the payload. */
  public @Nullable Outgoing ownSend;

  // Its places under the four kinds of receive that could match it.
  final Entry<UnexpectedMessage> exact = new Entry<>(this);
  final Entry<UnexpectedMessage> anySource = new Entry<>(this);
  final Entry<UnexpectedMessage> anyTag = new Entry<>(this);
  final Entry<UnexpectedMessage> anySourceAndTag = new Entry<>(this);

  @Nullable UnexpectedMessage nextSpare;

  UnexpectedMessage(MemorySegment buffer) {
    this.buffer = buffer;
  }
}
