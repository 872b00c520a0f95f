package dev.tutti.sharedmemory.protocol;

import static dev.tutti.engine.spi.SharedMemory.PRIVATE;
import static dev.tutti.sharedmemory.channel.FrameWriter.NO_ROOM;

import dev.tutti.Span;
import dev.tutti.engine.spi.Copier;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.FrameWriter;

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
  private static final long OFFERED_WITH_HELP = 2;

  private final FrameWriter channel;
  private final int fragmentBytes;
  private final Copier copier;
  private final Fetches fetched;
  private final DirectCopies copies;

  private final NumberedQueue<Payload> fetches = new NumberedQueue<>();
  private final NumberedQueue<Outgoing> envelopes = new NumberedQueue<>();
  private final Offer offer = new Offer();
  private final OfferTable offers = new OfferTable();

  // Each with the location to copy its half to, or PRIVATE if it all goes through the channel.
  private final NumberedQueue<Payload> streams = new NumberedQueue<>();
  private long streamedBytes;

  Outbound(FrameWriter channel, Channels channels, Fetches fetched, DirectCopies copies) {
    this.copies = copies;
    this.channel = channel;
    this.fragmentBytes = channels.maxPayloadBytes();
    this.copier = channels.newCopier();
    this.fetched = fetched;
  }

  void send(Outgoing message) {
    if (envelopes.isEmpty() && writeMessage(message)) {
      message.done();
    } else {
      envelopes.add(message, INLINE);
    }
  }

  boolean trySend(long context, long tag, Span data, long index, long count) {
    long offset = envelopes.isEmpty() ? channel.claim((int) count * data.type().bytes()) : NO_ROOM;
    if (offset == NO_ROOM) {
      return false;
    }
    int kind = Frames.kind(Frames.MESSAGE, data.type());
    data.memory().space().pack(data, index, count, channel.memory(), offset);
    channel.publish(kind, context, tag);
    return true;
  }

  void offer(Outgoing message, boolean helps) {
    if (!envelopes.isEmpty() || !writeOffer(message, helps)) {
      envelopes.add(message, helps ? OFFERED_WITH_HELP : OFFERED);
    }
  }

  void fetch(int transfer, Payload target) {
    if (fetches.isEmpty() && fetched.write(channel, transfer, target)) {
      fetched.sent(transfer, target);
    } else {
      fetches.add(target, transfer);
    }
  }

  /** Answers the peer's fetch. */
  void serve(long transfer, long bytesWanted) {
    Payload message = offers.remove((int) transfer);
    if (bytesWanted == 0) {
      message.done();
    } else {
      streams.add(message, PRIVATE);
    }
  }

  /** Answers the peer's request to copy half of a message. The offer stays open. */
  void serveHalf(long transfer, long target) {
    streams.add(offers.get((int) transfer), target);
  }

  boolean hasOpenOffers() {
    return !offers.isEmpty();
  }

  boolean hasQueuedEnvelopes() {
    return !envelopes.isEmpty();
  }

  boolean hasQueuedFetches() {
    return !fetches.isEmpty();
  }

  boolean hasQueued() {
    return hasQueuedFetches() || hasQueuedEnvelopes() || isStreaming();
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
    return isStreaming() && (streams.firstNumber() == PRIVATE ? flushFragment() : flushHalf());
  }

  private boolean flushFetch() {
    Payload target = fetches.firstItem();
    int transfer = (int) fetches.firstNumber();
    if (!fetched.write(channel, transfer, target)) {
      return false;
    }
    fetches.removeFirst();
    fetched.sent(transfer, target);
    return true;
  }

  private boolean flushEnvelope() {
    Outgoing message = envelopes.firstItem();
    boolean isInline = envelopes.firstNumber() == INLINE;
    boolean helps = envelopes.firstNumber() == OFFERED_WITH_HELP;
    if (!(isInline ? writeMessage(message) : writeOffer(message, helps))) {
      return false;
    }
    envelopes.removeFirst();
    if (isInline) {
      message.done();
    }
    return true;
  }

  private boolean flushFragment() {
    Payload stream = streams.firstItem();
    int bytes = (int) Math.min(fragmentBytes, stream.byteSize() - streamedBytes);
    long offset = channel.claim(bytes);
    if (offset == NO_ROOM) {
      return false;
    }
    stream.readWith(copier, streamedBytes, channel.memory(), offset, bytes);
    channel.publish(Frames.DATA, 0, 0);
    streamedBytes += bytes;
    if (streamedBytes == stream.byteSize()) {
      streamedBytes = 0;
      streams.removeFirst();
      stream.done();
    }
    return true;
  }

  private boolean flushHalf() {
    if (channel.claim(0) == NO_ROOM) {
      return false;
    }
    copies.pushHalf(streams.firstItem(), streams.firstNumber());
    streams.removeFirst();
    channel.publish(Frames.HALF, 0, 0);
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

  private boolean writeOffer(Outgoing message, boolean helps) {
    long offset = channel.claim(Offer.BYTES);
    if (offset == NO_ROOM) {
      return false;
    }
    offer.set(message.byteSize(), copies.locate(message), offers.add(message), helps);
    offer.writeTo(channel.memory(), offset);
    channel.publish(Frames.kind(Frames.OFFER, message.type()), message.context(), message.tag());
    return true;
  }
}
