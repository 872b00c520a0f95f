package dev.tutti.engine.p2p;

import dev.tutti.ElementType;
import dev.tutti.copy.Segments;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.link.Links;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.matching.ControlMessages;
import dev.tutti.engine.matching.EmptyPayload;
import dev.tutti.engine.matching.Peer;
import dev.tutti.engine.matching.Peers;
import dev.tutti.engine.matching.PostedReceives;
import dev.tutti.engine.matching.UnexpectedMessage;
import dev.tutti.engine.matching.UnexpectedQueue;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings a rank's sends to their links, and its messages and receives together. */
public final class Mailbox implements Inbox {
  public final ControlMessages control = new ControlMessages();
  public final Peers peers;
  public final Workspaces spaces = new Workspaces();
  final int self;
  final StatusCache statuses = new StatusCache();

  private final boolean carriesOwnMessages;
  private final PostedReceives<Receive> posted = new PostedReceives<>();
  private final UnexpectedQueue unexpected = new UnexpectedQueue();
  private final UnwantedMessages unwanted = new UnwantedMessages();

  // A probe lasts only for its call, so there is at most one for each thread.
  private final List<Probe> probes = new ArrayList<>(0);

  private @Nullable Bypass bypass;

  public Mailbox(Links links, int self, long creditBytes) {
    this.self = self;
    carriesOwnMessages = links.carriesOwnMessages();
    peers = new Peers(links, self, creditBytes, control);
  }

  public void use(Bypass bypass) {
    this.bypass = bypass;
  }

  public void open(int communicatorId) {
    unwanted.open(communicatorId);
  }

  /** Drops a communicator's messages, now and whenever they come, unless a receive is posted. */
  public void close(int communicatorId) {
    unwanted.close(communicatorId);
    unexpected.ofUsers(communicatorId).forEach(this::drop);
    unexpected.ofLibraries(communicatorId).forEach(this::drop);
  }

  /** Drops the messages of a failed collective, now and whenever they come. */
  public void dropCollective(long context, long sequence) {
    unwanted.addCollective(context, sequence);
    for (UnexpectedMessage message : unexpected.ofLibraries(Contexts.communicatorOf(context))) {
      dropIfUnwanted(message);
    }
  }

  /** Notes that the last world is closing, so that an offer that nobody receives fails its send. */
  public void stopFetching() {
    unwanted.endSession();
  }

  void post(Send send) {
    Peer peer = peers.get(send.jobPeer);
    if (send.jobPeer == self && !carriesOwnMessages) {
      postToSelf(send);
    } else if (goesAhead(peer, send)) {
      peer.link.send(send);
    } else {
      if (bypass != null) {
        bypass.offering(send);
      }
      send.link = peer.link;
      peer.link.offer(send);
    }
  }

  void post(Receive receive) {
    UnexpectedMessage message = unexpected.first(receive.context, receive.jobPeer, receive.tag);
    if (message == null) {
      posted.add(receive.context, receive.jobPeer, receive.tag, receive.posting);
      return;
    }
    // A receive that fails can drop other unexpected, so this one goes first. Nothing reuses it
    // yet.
    Outgoing ownSend = message.ownSend;
    unexpected.remove(message);
    receive.match(message.source, message.tag, message.type, message.bytes);
    if (message.buffered) {
      deliver(receive, message.source, message.buffer, 0, message.bytes);
    } else if (ownSend instanceof Send send) {
      deliver(receive, send);
    } else {
      fetch(message.source, message.transfer, receive);
    }
  }

  boolean hasUnexpected(long context, int source, long tag) {
    return unexpected.first(context, source, tag) != null;
  }

  void post(Probe probe) {
    if (!answer(probe)) {
      probes.add(probe);
    }
  }

  /** Withdraws a receive, and says whether it was still unmatched. */
  boolean withdraw(Receive receive) {
    return posted.remove(receive.posting);
  }

  /** Withdraws a send to this rank itself. Others are beyond recall. */
  void withdraw(Send send) {
    if (send.ownMessage != null) {
      unexpected.remove(send.ownMessage);
      send.ownMessage = null;
    }
  }

  void withdraw(Probe probe) {
    probes.remove(probe);
  }

  @Override
  public void received(
      int source,
      long context,
      long tag,
      ElementType type,
      MemorySegment payload,
      long offset,
      int bytes) {
    if (context < 0) {
      control.handlerOf(context).received(source, context, tag, payload, offset, bytes);
      return;
    }
    Receive receive = posted.take(context, source, tag);
    if (receive == null) {
      UnexpectedMessage message = unexpected.add(source, context, tag, type, bytes, true);
      Segments.copy(payload, offset, message.buffer, 0, bytes);
      dropIfUnwanted(message);
      answerProbes();
    } else {
      receive.match(source, tag, type, bytes);
      deliver(receive, source, payload, offset, bytes);
    }
  }

  @Override
  public void offered(
      int source, long context, long tag, ElementType type, long bytes, long transfer) {
    if (bypass != null) {
      bypass.offered(source, transfer);
    }
    Receive receive = posted.take(context, source, tag);
    if (receive == null) {
      UnexpectedMessage message = unexpected.add(source, context, tag, type, bytes, false);
      message.transfer = transfer;
      dropIfUnwanted(message);
      answerProbes();
    } else {
      receive.match(source, tag, type, bytes);
      fetch(source, transfer, receive);
    }
  }

  private void dropIfUnwanted(UnexpectedMessage message) {
    if (unwanted.contains(message.context, message.tag)) {
      drop(message);
    }
  }

  private void drop(UnexpectedMessage message) {
    Outgoing ownSend = message.ownSend;
    unexpected.remove(message);
    boolean discards = unwanted.discardsOffer(message.context);
    if (message.buffered) {
      peers.get(message.source).consumed(message.bytes);
    } else if (ownSend instanceof Send send) {
      send.ownMessage = null;
      if (discards) {
        send.done();
      }
    } else {
      if (bypass != null) {
        bypass.forget(message.source, message.transfer);
      }
      if (discards) {
        peers.get(message.source).link.fetch(message.transfer, new EmptyPayload());
      }
    }
  }

  private void fetch(int source, long transfer, Receive receive) {
    Link link = peers.get(source).link;
    receive.link = link;
    if (bypass == null || !bypass.take(source, transfer, receive)) {
      link.fetch(transfer, receive);
    }
  }

  /** Whether the payload may travel ahead of its receive, which then costs credit. */
  private static boolean goesAhead(Peer peer, Send send) {
    return !send.isSynchronous() && peer.link.carriesInline(send) && peer.trySpend(send.byteSize());
  }

  private void postToSelf(Send send) {
    Receive receive = posted.take(send.context, self, send.tag);
    if (receive != null) {
      receive.match(self, send.tag, send.type(), send.byteSize());
      deliver(receive, send);
      return;
    }
    UnexpectedMessage message =
        unexpected.add(
            self,
            send.context,
            send.tag,
            send.type(),
            send.byteSize(),
            goesAhead(peers.get(self), send));
    if (message.buffered) {
      send.read(0, message.buffer, 0, send.byteSize());
      send.done();
    } else {
      message.ownSend = send;
      send.ownMessage = message;
    }
    answerProbes();
  }

  private void deliver(
      Receive receive, int source, MemorySegment payload, long offset, long bytes) {
    receive.write(0, payload, offset, receive.byteSize());
    receive.done();
    peers.get(source).consumed(bytes);
  }

  private void deliver(Receive receive, Send send) {
    long bytes = receive.byteSize();
    if (send.type() == receive.type()) {
      spaces.copy(send.span, send.index, receive.span, receive.index, receive.elements(bytes));
    } else if (bytes > 0) {
      receive.write(0, send.span.slice(send.index, send.count).copy().segment(), 0, bytes);
    }
    send.done();
    receive.done();
  }

  private void answerProbes() {
    for (int i = probes.size() - 1; i >= 0; i--) {
      if (answer(probes.get(i))) {
        probes.remove(i);
      }
    }
  }

  private boolean answer(Probe probe) {
    UnexpectedMessage message = unexpected.first(probe.context, probe.jobPeer, probe.tag);
    if (message != null) {
      probe.found(message);
    }
    return message != null;
  }
}
