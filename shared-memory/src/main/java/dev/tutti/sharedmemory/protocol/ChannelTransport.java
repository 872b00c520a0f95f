package dev.tutti.sharedmemory.protocol;

import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.link.Host;
import dev.tutti.engine.link.IdleStrategy;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.SharedMemory;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.heap.SharedHeap;
import dev.tutti.sharedmemory.wait.Backoff;
import dev.tutti.sharedmemory.wait.Sleeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One rank's transport to the other processes of its machine, over a channel for each pair. The
 * engine names them by their ranks in the job, and the files by their numbers among the machine's
 * members.
 */
public final class ChannelTransport implements Membership, Links, Host, IdleStrategy {
  private static final int LONGEST_INLINE_BYTES = 16 * 1024;

  private final int rank;
  private final Group members;
  private final TransportInfo info;
  private final ControlFile control;
  private final Channels channels;
  private final SharedHeap heap;
  private final Optional<SharedMemory> sharedMemory;
  private final boolean isCrowded;
  private final Function<Failure, RuntimeException> endJob;
  private final int inlineBytes;
  private final Sleeper sleeper;
  private final Backoff backoff;

  private final @Nullable ChannelPeer[] peersByRank;
  private final ChannelPeer[] peersInUse;
  private int peerCount;
  private int knownChannelCount;

  /** Joins a job as one of its members. {@code endJob} carries out {@link #abort}. */
  public ChannelTransport(
      int rank,
      Group members,
      TransportInfo info,
      ControlFile control,
      Channels channels,
      SharedHeap heap,
      Function<Failure, RuntimeException> endJob) {
    this.rank = rank;
    this.members = members;
    this.info = info;
    this.control = control;
    this.channels = channels;
    this.heap = heap;
    this.sharedMemory = control.heapBytes() > 0 ? Optional.of(heap) : Optional.empty();
    this.isCrowded = control.isCrowded();
    this.endJob = endJob;
    this.inlineBytes = Math.min(LONGEST_INLINE_BYTES, channels.maxPayloadBytes());
    this.sleeper = new Sleeper(rank, control);
    this.backoff = new Backoff(isCrowded, sleeper);
    this.peersByRank = new ChannelPeer[control.ranks()];
    this.peersInUse = new ChannelPeer[control.ranks()];
  }

  /** Says that a session is open, so that exiting before {@link #finish} fails the job. */
  @Override
  public void begin(int session, Group world) {
    control.markOpen(rank);
  }

  /** Lets this rank wake its peers and be woken. The control file must stay mapped for good. */
  public void enableWaking() {
    Thread.ofPlatform()
        .inheritInheritableThreadLocals(false)
        .name("tutti-futex")
        .daemon()
        .start(sleeper::linkWhenNeeded);
  }

  /** Tells the peers that this rank will poll no more, where no launcher sees it exit. */
  public void markExited() {
    control.markExited(rank);
  }

  public Connection connection() {
    return new Connection(this, this, this, this, null);
  }

  @Override
  public int rank() {
    return members.jobRank(rank);
  }

  @Override
  public int size() {
    return control.ranks();
  }

  @Override
  public TransportInfo info() {
    return info;
  }

  @Override
  public Optional<SharedMemory> sharedMemory() {
    return sharedMemory;
  }

  @Override
  public boolean isCrowded() {
    return isCrowded;
  }

  @Override
  public Link to(int peer) {
    return new ChannelLink(peer(members.rankOf(peer)));
  }

  /** A rank that sends to many would only hold them up, as they can all copy at once. */
  private boolean canHelpWith(Outgoing message) {
    if (isCrowded || message.byteSize() < DirectCopies.LEAST_SPLIT_BYTES || !message.isAwaited()) {
      return false;
    }
    for (int i = 0; i < peerCount; i++) {
      if (peersInUse[i].hasOpenOffers()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean poll(Inbox inbox) {
    try {
      int channelCount = control.channelCount(rank);
      if (channelCount != knownChannelCount) {
        openAnnouncedChannels();
        knownChannelCount = channelCount;
      }
      boolean hasProgressed = false;
      for (int i = 0; i < peerCount; i++) {
        hasProgressed |= peersInUse[i].poll(inbox);
      }
      return hasProgressed;
    } catch (UncheckedIOException cause) {
      throw broken(cause);
    }
  }

  /**
   * Waits for a peer's next frame, briefly, and only while the rank has nothing else to do. A call
   * that gives up takes the ordinary path, which costs more to run and to compile.
   */
  private boolean awaitFrame(ChannelPeer peer) {
    for (long attempt = 0; !peer.hasFrame(); attempt++) {
      if (attempt >= backoff.spins() && needsPoll()) {
        return peer.hasFrame();
      }
      if (!backoff.idleBriefly(attempt)) {
        return false;
      }
    }
    return true;
  }

  private boolean needsPoll() {
    for (int i = 0; i < peerCount; i++) {
      if (peersInUse[i].needsPoll()) {
        return true;
      }
    }
    return control.channelCount(rank) != knownChannelCount;
  }

  private void openAnnouncedChannels() {
    for (int source = 0; source < size(); source++) {
      if (control.hasChannel(source, rank)) {
        peer(source).connect();
      }
    }
  }

  @Override
  public boolean idle(long attempt) {
    return backoff.idle(attempt);
  }

  @Override
  public void wake() {
    sleeper.wakeSelf();
  }

  @Override
  public void relax() {
    backoff.relax();
  }

  @Override
  public void finish(int session, Inbox inbox) {
    long attempt = 0;
    while (owesFrames(session)) {
      if (poll(inbox)) {
        attempt = 0;
      } else {
        backoff.idle(attempt++);
      }
    }
    control.markFinished(rank, session);
  }

  private boolean owesFrames(int session) {
    for (int i = 0; i < peerCount; i++) {
      if (peersInUse[i].isOwedFrames(session)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean hasFinished(int jobRank, int session) {
    int peer = members.rankOf(jobRank);
    // The flag comes first: all that the peer wrote before it is then visible in the channel.
    if (!control.hasLeft(peer, session)) {
      return false;
    }
    try {
      return !control.hasChannel(peer, rank) || peer(peer).isSettled();
    } catch (UncheckedIOException cause) {
      throw broken(cause);
    }
  }

  @Override
  public RuntimeException abort(Failure failure) {
    return endJob.apply(failure);
  }

  private ChannelPeer peer(int other) {
    ChannelPeer peer = peersByRank[other];
    if (peer == null) {
      peer = new ChannelPeer(rank, other, members, control, channels, heap, sleeper);
      peersByRank[other] = peer;
      peersInUse[peerCount++] = peer;
    }
    return peer;
  }

  /** Messages may be lost once a channel's files fail, so the job cannot go on. */
  private RuntimeException broken(UncheckedIOException failure) {
    IOException cause = requireNonNull(failure.getCause());
    String problem =
        "transport %s on rank %d: %s".formatted(info.name(), rank(), cause.getMessage());
    return abort(
        Failure.thrown(rank(), new TuttiException(TuttiException.Kind.TRANSPORT, problem, cause)));
  }

  private final class ChannelLink implements Link {
    private final ChannelPeer peer;

    ChannelLink(ChannelPeer peer) {
      this.peer = peer;
    }

    @Override
    public boolean carriesInline(Outgoing message) {
      return message.byteSize() <= inlineBytes;
    }

    @Override
    public void send(Outgoing message) {
      try {
        peer.outbound().send(message);
        peer.wakeIfAsleep();
      } catch (UncheckedIOException cause) {
        throw broken(cause);
      }
    }

    @Override
    public void offer(Outgoing message) {
      try {
        peer.outbound().offer(message, canHelpWith(message));
        peer.wakeIfAsleep();
      } catch (UncheckedIOException cause) {
        throw broken(cause);
      }
    }

    @Override
    public void fetch(long transfer, Payload target) {
      try {
        peer.outbound().fetch((int) transfer, target);
        peer.wakeIfAsleep();
      } catch (UncheckedIOException cause) {
        throw broken(cause);
      }
    }

    @Override
    public boolean isMovingInPlace(Payload payload) {
      return peer.isWriting(payload);
    }

    @Override
    public boolean hasFastLane() {
      return true;
    }

    @Override
    public boolean trySend(long context, long tag, Span data, long index, long count) {
      try {
        return count * data.type().bytes() <= inlineBytes
            && peer.trySend(context, tag, data, index, count);
      } catch (UncheckedIOException cause) {
        throw broken(cause);
      }
    }

    @Override
    public long tryReceive(long context, long tag, Span data, long index, long least, long most) {
      try {
        return least * data.type().bytes() <= inlineBytes && awaitFrame(peer)
            ? peer.tryTake(context, tag, data, index, least, most)
            : NOTHING;
      } catch (UncheckedIOException cause) {
        throw broken(cause);
      }
    }

    @Override
    public boolean sharesMemory() {
      return sharedMemory.isPresent();
    }
  }
}
