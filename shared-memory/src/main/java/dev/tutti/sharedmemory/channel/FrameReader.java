package dev.tutti.sharedmemory.channel;

import java.lang.foreign.MemorySegment;

/** The reading end of a channel: a cursor on its oldest frame. It never waits. */
public interface FrameReader {
  /** Whether there is a frame. If so, the other methods describe it until {@link #release}. */
  boolean hasFrame();

  /** The frame's kind. */
  int kind();

  /** The frame's first long. */
  long first();

  /** The frame's second long. */
  long second();

  /** The length of the frame's payload. */
  int payloadBytes();

  /** Where the payload starts in {@link #memory}. */
  long payloadOffset();

  /** The memory that holds payloads. */
  MemorySegment memory();

  /** Drops the frame, so that its space can be used again. */
  void release();
}
