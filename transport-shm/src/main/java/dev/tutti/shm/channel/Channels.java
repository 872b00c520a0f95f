package dev.tutti.shm.channel;

import java.io.IOException;

/** Makes and opens a job's channels, at most one for each ordered pair of ranks. */
public interface Channels {
  /** The longest payload of one frame, a multiple of 8. */
  int maxPayloadBytes();

  /** Makes a channel. */
  FrameWriter create(int source, int destination) throws IOException;

  /** Opens a channel that its source has made. */
  FrameReader open(int source, int destination) throws IOException;
}
