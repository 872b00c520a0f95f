package dev.tutti.sharedmemory.protocol;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Payload;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.heap.SharedHeap;
import dev.tutti.sharedmemory.wait.Sleeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** This rank's dealings with one other. Each direction's channel is set up on first use. */
final class ChannelPeer {
  private static final int FRAMES_PER_BURST = 16;

  private final int self;
  private final int rank;
  private final int ownJobRank;
  private final int jobRank;
  private final ControlFile control;
  private final Channels channels;
  private final DirectCopies copies;
  private final Fetches fetched;
  private final Sleeper sleeper;
  private final Offer offer = new Offer();

  private @Nullable Outbound outbound;
  private @Nullable FrameReader inbound;
  private boolean wasQuiet = true;

  ChannelPeer(
      int self,
      int rank,
      Group members,
      ControlFile control,
      Channels channels,
      SharedHeap heap,
      Sleeper sleeper) {
    this.self = self;
    this.rank = rank;
    ownJobRank = members.jobRank(self);
    jobRank = members.jobRank(rank);
    this.control = control;
    this.channels = channels;
    copies = new DirectCopies(heap, self, rank);
    fetched = new Fetches(copies);
    this.sleeper = sleeper;
  }

  Outbound outbound() {
    if (outbound == null) {
      outbound = new Outbound(createChannel(), channels, fetched, copies);
    }
    return outbound;
  }

  private FrameWriter createChannel() {
    try {
      FrameWriter channel = channels.create(self, rank);
      control.announceChannel(self, rank);
      return channel;
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  /** Opens the channel from the peer, if it has made one. */
  void connect() {
    if (inbound == null && control.hasChannel(rank, self)) {
      try {
        inbound = channels.open(rank, self);
      } catch (IOException cause) {
        throw new UncheckedIOException(cause);
      }
    }
  }

  /** Reads and writes a bounded number of frames, and says whether there were any. */
  boolean poll(Inbox inbox) {
    boolean hasRead = inbound != null && read(inbound, inbox);
    if ((outbound != null && outbound.hasQueued() && outbound.flush()) || hasRead) {
      wakeIfAsleep();
      return true;
    }
    if (isFetching() && control.hasExited(rank) && !hasFrame()) {
      throw new TuttiException(
          TuttiException.Kind.PEER_FINISHED,
          "receive on rank %d: rank %d exited before it had sent all of a message"
              .formatted(ownJobRank, jobRank));
    }
    return false;
  }

  boolean trySend(long context, long tag, Span data, long index, long count) {
    boolean isSent = outbound().trySend(context, tag, data, index, count);
    if (isSent) {
      wakeIfAsleep();
    }
    return isSent;
  }

  void wakeIfAsleep() {
    sleeper.wakeIfAsleep(rank);
  }

  boolean hasFrame() {
    return inbound != null && inbound.hasFrame();
  }

  /** Whether a {@link #poll} may find something to do. */
  boolean needsPoll() {
    return hasFrame() || (outbound != null && outbound.hasQueued());
  }

  /** As {@link Link#tryReceive}, for the frame that {@link #hasFrame} has found. */
  long tryTake(long context, long tag, Span data, long index, long least, long most) {
    FrameReader frame = requireNonNull(inbound);
    long count = frame.payloadBytes() >> Integer.numberOfTrailingZeros(data.type().bytes());
    if (frame.kind() != Frames.kind(Frames.MESSAGE, data.type())
        || frame.first() != context
        || frame.second() != tag
        || count < least
        || count > most) {
      return Link.NOTHING;
    }
    data.memory().space().unpack(frame.memory(), frame.payloadOffset(), data, index, count);
    frame.release();
    wakeIfAsleep();
    return count;
  }

  private boolean read(FrameReader channel, Inbox inbox) {
    // A frame that ends a silence is probably the awaited one, so the caller gets it at once.
    int limit = wasQuiet ? 1 : FRAMES_PER_BURST;
    int frames = 0;
    while (frames < limit && channel.hasFrame()) {
      try {
        deliver(channel, inbox);
      } finally {
        channel.release();
      }
      frames++;
    }
    wasQuiet = frames == 0;
    return !wasQuiet;
  }

  private void deliver(FrameReader frame, Inbox inbox) {
    int kind = frame.kind();
    switch (Frames.action(kind)) {
      case Frames.MESSAGE ->
          inbox.received(
              jobRank,
              frame.first(),
              frame.second(),
              Frames.type(kind),
              frame.memory(),
              frame.payloadOffset(),
              frame.payloadBytes());
      case Frames.OFFER -> deliverOffer(frame, inbox);
      case Frames.FETCH -> outbound().serve(frame.first(), frame.second());
      case Frames.SPLIT -> outbound().serveHalf(frame.first(), frame.second());
      case Frames.HALF -> fetched.acceptHalf(outbound());
      default -> fetched.acceptData(frame);
    }
  }

  private void deliverOffer(FrameReader frame, Inbox inbox) {
    offer.readFrom(frame.memory(), frame.payloadOffset());
    fetched.offered(offer.transfer(), offer.location(), offer.helps());
    inbox.offered(
        jobRank,
        frame.first(),
        frame.second(),
        Frames.type(frame.kind()),
        offer.messageBytes(),
        offer.transfer());
  }

  boolean isWriting(Payload target) {
    return fetched.isWrittenByPeer(target);
  }

  boolean hasOpenOffers() {
    return outbound != null && outbound.hasOpenOffers();
  }

  /** Whether envelopes or fetches still wait to leave for a peer that may want them. */
  boolean isOwedFrames(int session) {
    return outbound != null
        && (outbound.hasQueuedEnvelopes() || outbound.hasQueuedFetches())
        && !control.hasLeft(rank, session);
  }

  /**
   * Whether nothing more will come of a peer that was seen to have left. Until it exits, it still
   * serves its offers and takes the data that it has fetched.
   */
  boolean isSettled() {
    connect();
    return !hasFrame()
        && !isFetching()
        && (outbound == null || !outbound.isStreaming() || control.hasExited(rank));
  }

  private boolean isFetching() {
    return fetched.isExpecting() || (outbound != null && outbound.hasQueuedFetches());
  }
}
