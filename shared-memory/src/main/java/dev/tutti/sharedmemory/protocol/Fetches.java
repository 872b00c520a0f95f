package dev.tutti.sharedmemory.protocol;

import static dev.tutti.engine.spi.SharedMemory.PRIVATE;
import static dev.tutti.sharedmemory.channel.FrameWriter.NO_ROOM;

import dev.tutti.engine.spi.Payload;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Gets the messages that one peer has offered. The peer answers fetches in their order, so its
 * answers need no label.
 */
final class Fetches {
  // In place of an offer's source, once the target has all of the message.
  private static final long TAKEN = -1;

  private final DirectCopies copies;
  private final NumberedQueue<Payload> asked = new NumberedQueue<>();
  private long filledBytes;

  // The targets into which the peer has been asked to copy its half, oldest first.
  private final ArrayDeque<Payload> split = new ArrayDeque<>(1);

  // By transfer, which is a slot of the peer's table of offers.
  private long[] sources = new long[0];
  private boolean[] senderHelps = new boolean[0];

  Fetches(DirectCopies copies) {
    this.copies = copies;
  }

  /** Notes where an offered message is. */
  void offered(int transfer, long source, boolean helps) {
    if (transfer >= sources.length) {
      sources = Arrays.copyOf(sources, 2 * transfer + 8);
      senderHelps = Arrays.copyOf(senderHelps, sources.length);
    }
    sources[transfer] = source;
    senderHelps[transfer] = helps;
  }

  /**
   * Writes the next frame of a fetch, unless the channel is full.
   *
   * @return whether it did; the caller must then call {@link #sent}
   */
  boolean write(FrameWriter channel, int transfer, Payload target) {
    if (channel.claim(0) == NO_ROOM) {
      return false;
    }
    long source = sources[transfer];
    if (source == PRIVATE && target.byteSize() > 0) {
      channel.publish(Frames.FETCH, transfer, target.byteSize());
      return true;
    }
    if (source != TAKEN && target.byteSize() > 0) {
      long location = senderHelps[transfer] ? copies.locate(target) : PRIVATE;
      if (location != PRIVATE) {
        channel.publish(Frames.SPLIT, transfer, location);
        split.add(target);
        copies.pullHalf(source, target);
        return true;
      }
      copies.pullAll(source, target);
    }
    sources[transfer] = TAKEN;
    channel.publish(Frames.FETCH, transfer, 0);
    return true;
  }

  /** Completes the target, or waits for the peer's answer. */
  void sent(int transfer, Payload target) {
    if (sources[transfer] == TAKEN) {
      target.done();
    } else {
      asked.add(target, transfer);
    }
  }

  boolean isWrittenByPeer(Payload target) {
    return split.contains(target);
  }

  boolean isExpecting() {
    return !asked.isEmpty();
  }

  void acceptData(FrameReader fragment) {
    Payload target = asked.firstItem();
    target.write(filledBytes, fragment.memory(), fragment.payloadOffset(), fragment.payloadBytes());
    filledBytes += fragment.payloadBytes();
    if (filledBytes == target.byteSize()) {
      filledBytes = 0;
      asked.removeFirst();
      target.done();
    }
  }

  /** The peer has copied its half. One more frame tells it that its message is free again. */
  void acceptHalf(Outbound outbound) {
    Payload target = split.remove();
    int transfer = (int) asked.firstNumber();
    asked.removeFirst();
    sources[transfer] = TAKEN;
    outbound.fetch(transfer, target);
  }
}
