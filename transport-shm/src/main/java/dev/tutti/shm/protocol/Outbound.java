package dev.tutti.shm.protocol;

import static dev.tutti.shm.channel.FrameWriter.NO_ROOM;

import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.shm.channel.FrameWriter;
import java.util.ArrayDeque;

/**
 * Everything that goes to one peer. What does not fit the channel waits, and leaves in the order
 * fetches, envelopes, bulk data, so that a long transfer delays nothing else.
 *
 * <p>{@link Payload#done} may send again, so it is always called with the queues up to date.
 */
final class Outbound {
  private static final int FRAMES_PER_FLUSH = 16;
  private static final long INLINE = 0;
  private static final long OFFERED = 1;

  private final FrameWriter channel;
  private final int fragmentBytes;
  private final FetchedData fetched;

  private final Backlog<Payload> fetches = new Backlog<>();
  private final Backlog<Outgoing> envelopes = new Backlog<>();
  private final OfferTable offers = new OfferTable();
  private final ArrayDeque<Payload> streams = new ArrayDeque<>();
  private long streamedBytes;

  Outbound(FrameWriter channel, int fragmentBytes, FetchedData fetched) {
    this.channel = channel;
    this.fragmentBytes = fragmentBytes;
    this.fetched = fetched;
  }

  void send(Outgoing message) {
    if (envelopes.isEmpty() && writeMessage(message)) {
      message.done();
    } else {
      envelopes.add(message, INLINE);
    }
  }

  void offer(Outgoing message) {
    if (!envelopes.isEmpty() || !writeOffer(message)) {
      envelopes.add(message, OFFERED);
    }
  }

  void fetch(long transfer, Payload target) {
    if (fetches.isEmpty() && writeFetch(transfer, target)) {
      fetched.expect(target);
    } else {
      fetches.add(target, transfer);
    }
  }

  /** Answers the peer's fetch. */
  void serve(long transfer, long bytesWanted) {
    Payload offer = offers.remove((int) transfer);
    if (bytesWanted == 0) {
      offer.done();
    } else {
      streams.addLast(offer);
    }
  }

  boolean hasQueuedEnvelopes() {
    return !envelopes.isEmpty();
  }

  boolean hasQueuedFetches() {
    return !fetches.isEmpty();
  }

  boolean isStreaming() {
    return !streams.isEmpty();
  }

  /** Writes some of what waits, and says whether any of it fitted. */
  boolean flush() {
    int frames = 0;
    while (frames < FRAMES_PER_FLUSH && flushOne()) {
      frames++;
    }
    return frames > 0;
  }

  private boolean flushOne() {
    if (hasQueuedFetches()) {
      return flushFetch();
    }
    if (hasQueuedEnvelopes()) {
      return flushEnvelope();
    }
    return isStreaming() && flushFragment();
  }

  private boolean flushFetch() {
    Payload target = fetches.firstItem();
    if (!writeFetch(fetches.firstNumber(), target)) {
      return false;
    }
    fetches.removeFirst();
    fetched.expect(target);
    return true;
  }

  private boolean flushEnvelope() {
    Outgoing message = envelopes.firstItem();
    boolean isInline = envelopes.firstNumber() == INLINE;
    if (!(isInline ? writeMessage(message) : writeOffer(message))) {
      return false;
    }
    envelopes.removeFirst();
    if (isInline) {
      message.done();
    }
    return true;
  }

  private boolean flushFragment() {
    Payload stream = streams.getFirst();
    int bytes = (int) Math.min(fragmentBytes, stream.byteSize() - streamedBytes);
    long offset = channel.claim(bytes);
    if (offset == NO_ROOM) {
      return false;
    }
    stream.read(streamedBytes, channel.memory(), offset, bytes);
    channel.publish(Frames.DATA, 0, 0);
    streamedBytes += bytes;
    if (streamedBytes == stream.byteSize()) {
      streamedBytes = 0;
      streams.removeFirst().done();
    }
    return true;
  }

  private boolean writeMessage(Outgoing message) {
    int bytes = (int) message.byteSize();
    long offset = channel.claim(bytes);
    if (offset == NO_ROOM) {
      return false;
    }
    // The reader spins on the line that the payload may share, so nothing slow follows the copy.
    int kind = Frames.kind(Frames.MESSAGE, message.type());
    long context = message.context();
    long tag = message.tag();
    if (bytes > 0) {
      message.read(0, channel.memory(), offset, bytes);
    }
    channel.publish(kind, context, tag);
    return true;
  }

  private boolean writeOffer(Outgoing message) {
    long offset = channel.claim(Frames.OFFER_BYTES);
    if (offset == NO_ROOM) {
      return false;
    }
    Frames.writeOffer(channel.memory(), offset, message.byteSize(), offers.add(message));
    channel.publish(Frames.kind(Frames.OFFER, message.type()), message.context(), message.tag());
    return true;
  }

  private boolean writeFetch(long transfer, Payload target) {
    if (channel.claim(0) == NO_ROOM) {
      return false;
    }
    channel.publish(Frames.FETCH, transfer, target.byteSize());
    return true;
  }
}
