package dev.tutti.simulator;

import dev.tutti.ElementType;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import java.lang.foreign.MemorySegment;

/** What travels between simulated ranks. Each end touches only its own memory, as in a process. */
sealed interface Packet {
  /** A message with its payload. */
  record Whole(long context, long tag, ElementType type, MemorySegment payload) implements Packet {}

  /** An envelope whose payload stays with the sender. */
  record Offer(Outgoing message) implements Packet {}

  /** Asks the sender for the next fragment of an offered payload. */
  record Fetch(Outgoing message, Payload target, long offset, MemorySegment buffer)
      implements Packet {}

  /** Answers a fetch, in its buffer. */
  record Fragment(Fetch request, long bytes) implements Packet {}
}
