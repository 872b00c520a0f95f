package dev.tutti.sharedmemory.channel;

import java.lang.foreign.MemorySegment;

/**
 * The writing end of a channel. A frame is a kind from 0 to 255, two longs and a payload, which the
 * caller puts straight into the channel's memory. One thread at a time uses it, and it never waits.
 */
public interface FrameWriter {
  /** What {@link #claim} returns until the reader has caught up. */
  long NO_ROOM = -1;

  /**
   * Finds room for the next frame. A claim that is not published is dropped by the next one.
   *
   * @param payloadBytes at most {@link Channels#maxPayloadBytes}
   * @return where the payload goes in {@link #memory}, a multiple of 8, or {@link #NO_ROOM}
   */
  long claim(int payloadBytes);

  /** The memory that claims point into. */
  MemorySegment memory();

  /** Shows the claimed frame to the reader. It stays readable if this process then exits. */
  void publish(int kind, long first, long second);
}
