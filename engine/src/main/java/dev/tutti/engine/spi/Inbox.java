package dev.tutti.engine.spi;

import dev.tutti.ElementType;
import java.lang.foreign.MemorySegment;

/** Where a transport delivers envelopes. It accepts all, so channels always drain. */
public interface Inbox {
  /** A message from {@link Transport#send}. Its bytes need to be valid only during the call. */
  void received(
      int source,
      long context,
      long tag,
      ElementType type,
      MemorySegment payload,
      long offset,
      int bytes);

  /** An envelope from {@link Transport#offer}, with a number by which to fetch its payload. */
  void offered(int source, long context, long tag, ElementType type, long bytes, long transfer);
}
