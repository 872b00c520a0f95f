package dev.tutti.sharedmemory.ring;

import static dev.tutti.sharedmemory.ring.RingLayout.CELLS_RELEASED_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.CELL_PAYLOAD_BYTES;
import static dev.tutti.sharedmemory.ring.RingLayout.CELL_PAYLOAD_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.DATA_RELEASED_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.FIRST_OFFSET;
import static dev.tutti.sharedmemory.ring.RingLayout.SECOND_OFFSET;

import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.SharedWords;
import java.lang.foreign.MemorySegment;

/** Reads a ring. It tells the writer of free room in batches, to keep that cache line quiet. */
final class RingReader implements FrameReader {
  private final RingLayout layout;
  private final MemorySegment ring;
  private final SharedWords words;
  private final int framesPerBatch;

  private long frame;
  private long cell;
  private long stamp;
  private long dataReleased;
  private long dataPublished;
  private int dataEnd;

  RingReader(RingLayout layout, MemorySegment ring) {
    this.layout = layout;
    this.ring = ring;
    this.words = new SharedWords(ring);
    this.framesPerBatch = layout.cellCount / 4;
    this.cell = layout.cellOffset(0);
  }

  @Override
  public boolean hasFrame() {
    stamp = words.getAcquire(cell);
    return RingLayout.isStampOf(frame, stamp);
  }

  @Override
  public int kind() {
    return RingLayout.kind(stamp);
  }

  @Override
  public long first() {
    return words.get(cell + FIRST_OFFSET);
  }

  @Override
  public long second() {
    return words.get(cell + SECOND_OFFSET);
  }

  @Override
  public int payloadBytes() {
    return RingLayout.payloadBytes(stamp);
  }

  @Override
  public long payloadOffset() {
    return payloadBytes() <= CELL_PAYLOAD_BYTES
        ? cell + CELL_PAYLOAD_OFFSET
        : (long) layout.dataOffset + layout.dataStart(dataEnd, payloadBytes());
  }

  @Override
  public MemorySegment memory() {
    return ring;
  }

  @Override
  public void release() {
    if (payloadBytes() > CELL_PAYLOAD_BYTES) {
      releaseData(payloadBytes());
    }
    cell = layout.cellOffset(++frame);
    if ((frame & (framesPerBatch - 1)) == 0) {
      words.setRelease(CELLS_RELEASED_OFFSET, frame);
    }
  }

  private void releaseData(int payloadBytes) {
    dataReleased += layout.dataCost(dataEnd, payloadBytes);
    dataEnd = layout.dataEnd(dataEnd, payloadBytes);
    if (dataReleased - dataPublished >= layout.maxPayloadBytes) {
      dataPublished = dataReleased;
      words.setRelease(DATA_RELEASED_OFFSET, dataReleased);
    }
  }
}
