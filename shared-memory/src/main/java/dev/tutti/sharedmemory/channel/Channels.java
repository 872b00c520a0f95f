package dev.tutti.sharedmemory.channel;

import dev.tutti.copy.Segments;
import dev.tutti.engine.spi.Copier;
import java.io.IOException;

/** Makes and opens a job's channels, at most one for each ordered pair of ranks. */
public interface Channels {
  /** The longest payload of one frame, a multiple of 8. */
  int maxPayloadBytes();

  /** Makes a channel. */
  FrameWriter create(int source, int destination) throws IOException;

  /** What copies the fragments of long messages into one channel. */
  default Copier newCopier() {
    return Segments::copy;
  }

  /** Opens a channel that its source has made. */
  FrameReader open(int source, int destination) throws IOException;
}
