package dev.tutti.simulator.network;

import dev.tutti.engine.spi.Payload;
import java.lang.foreign.MemorySegment;

/** What travels between simulated ranks. Each end touches only its own memory, as in a process. */
sealed interface Packet permits Envelope, Packet.Complete, Packet.Fetch, Packet.Fragment {
  /** Tells the sender that its send is complete, once the payload has been read. */
  record Complete(Envelope envelope) implements Packet {}

  /** Asks the sender for the next fragment of a payload that it has not read yet. */
  record Fetch(Envelope envelope, Payload target, long offset, MemorySegment buffer)
      implements Packet {}

  /** Answers a fetch, in its buffer. */
  record Fragment(Fetch request, long bytes) implements Packet {}
}
