package dev.tutti.engine.matching;

import dev.tutti.engine.spi.Payload;
import java.lang.foreign.MemorySegment;

/** No bytes. As the target of a fetch, it discards the message and completes its send. */
public class EmptyPayload implements Payload {
  @Override
  public final long byteSize() {
    return 0;
  }

  @Override
  public final void read(long offset, MemorySegment to, long toOffset, long bytes) {}

  @Override
  public final void write(long offset, MemorySegment from, long fromOffset, long bytes) {}

  @Override
  public void done() {}
}
