package dev.tutti.sharedmemory.ring;

import static dev.tutti.sharedmemory.ring.RingLayout.CELLS_RELEASED_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.CELL_PAYLOAD_BYTES;
import static dev.tutti.sharedmemory.ring.RingLayout.CELL_PAYLOAD_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.DATA_RELEASED_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.FIRST_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.SECOND_OFFSET;

import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.channel.SharedWords;
import java.lang.foreign.MemorySegment;

/** Writes a ring. It looks at the reader's cache line only when the room it knows of is used up. */
final class RingWriter implements FrameWriter {
  private final RingLayout layout;
  private final MemorySegment ring;
  private final SharedWords words;

  private long frame;
  private long frameLimit;
  private long dataWritten;
  private long dataLimit;
  private int dataEnd;
  private int claimedBytes;

  RingWriter(RingLayout layout, MemorySegment ring) {
    this.layout = layout;
    this.ring = ring;
    this.words = new SharedWords(ring);
  }

  @Override
  public long claim(int payloadBytes) {
    if (frame == frameLimit) {
      frameLimit = words.getAcquire(CELLS_RELEASED_OFFSET) + layout.cellCount;
      if (frame == frameLimit) {
        return NO_ROOM;
      }
    }
    claimedBytes = payloadBytes;
    return payloadBytes <= CELL_PAYLOAD_BYTES
        ? layout.cellOffset(frame) + CELL_PAYLOAD_OFFSET
        : claimData(payloadBytes);
  }

  private long claimData(int payloadBytes) {
    long needed = dataWritten + layout.dataCost(dataEnd, payloadBytes);
    if (needed > dataLimit) {
      dataLimit = words.getAcquire(DATA_RELEASED_OFFSET) + layout.dataBytes;
      if (needed > dataLimit) {
        return NO_ROOM;
      }
    }
    return (long) layout.dataOffset + layout.dataStart(dataEnd, payloadBytes);
  }

  @Override
  public MemorySegment memory() {
    return ring;
  }

  @Override
  public void publish(int kind, long first, long second) {
    long cell = layout.cellOffset(frame);
    words.set(cell + FIRST_OFFSET, first);
    words.set(cell + SECOND_OFFSET, second);
    words.setRelease(cell, RingLayout.stamp(frame, kind, claimedBytes));
    frame++;
    if (claimedBytes > CELL_PAYLOAD_BYTES) {
      dataWritten += layout.dataCost(dataEnd, claimedBytes);
      dataEnd = layout.dataEnd(dataEnd, claimedBytes);
    }
  }
}
