package dev.tutti.engine.shortcut;

import dev.tutti.Span;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.matching.ControlMessages;
import dev.tutti.engine.p2p.Bypass;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.p2p.Mailbox;
import dev.tutti.engine.p2p.Receive;
import dev.tutti.engine.p2p.Send;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Shortcut;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets a memory space, such as a GPU's, bypass the links. The sender passes a ticket for its buffer
 * just before its offer, and the receiver's {@link Shortcut} copies straight from that buffer. The
 * receiver then fetches nothing, which completes the send.
 */
public final class Shortcuts implements Bypass, ControlMessages.Handler {
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Held(Attachment attachment, long[] ticket) {}

  private record Offer(int source, long transfer) {}

  private final Mailbox mailbox;
  private final List<Attachment> attached = new ArrayList<>(0);
  private final Map<Integer, Held> beforeTheirOffers = new HashMap<>(0);
  private final Map<Offer, Held> unmatched = new HashMap<>(0);

  // The contexts of a ticket, of a shortcut's own note, and of the answer that it has detached.
  private final long tickets;
  private final long notes;
  private final long detached;

  public Shortcuts(Mailbox mailbox) {
    this.mailbox = mailbox;
    tickets = mailbox.control.register(this);
    notes = mailbox.control.register(this);
    detached = mailbox.control.register(this);
  }

  public Courier attach(Endpoint endpoint, long channel, Shortcut shortcut) {
    mailbox.use(this);
    attached.add(new Attachment(this, endpoint, channel, shortcut));
    return attached.getLast();
  }

  public void endSession() {
    attached.forEach(attachment -> attachment.shortcut.endSession());
  }

  void remove(Attachment attachment) {
    attached.remove(attachment);
  }

  void tell(int jobRank, long channel, long[] words) {
    linkTo(jobRank).send(new Note(jobRank, notes, channel, words));
  }

  Link linkTo(int jobRank) {
    return mailbox.peers.get(jobRank).link;
  }

  @Override
  public void offering(Send send) {
    if (send.isOnHost() || send.byteSize() == 0) {
      return;
    }
    Span message = send.elements();
    int peer = send.destination();
    for (Attachment attachment : attached) {
      if (attachment.serves(message, peer)) {
        attachment
            .shortcut
            .issue(message, attachment.rankOf(peer))
            .ifPresent(ticket -> {
              send.endOfBypass = ticket::expire;
              linkTo(peer).send(new Note(peer, tickets, attachment.channel, ticket.words()));
            });
      }
    }
  }

  @Override
  public void received(
      int source, long context, long channel, MemorySegment from, long offset, int bytes) {
    Attachment attachment =
        attached.stream().filter(each -> each.channel == channel).findAny().orElse(null);
    long[] words = from.asSlice(offset, bytes).toArray(ValueLayout.JAVA_LONG_UNALIGNED);
    if (attachment == null) {
      if (context != detached) {
        linkTo(source).send(new Note(source, detached, channel, new long[0]));
      }
    } else if (context == tickets) {
      beforeTheirOffers.put(source, new Held(attachment, words));
    } else if (context == detached) {
      attachment.shortcut.gone(attachment.rankOf(source));
    } else {
      attachment.shortcut.heard(attachment.rankOf(source), words);
    }
  }

  @Override
  public void offered(int source, long transfer) {
    Held held = beforeTheirOffers.isEmpty() ? null : beforeTheirOffers.remove(source);
    if (held != null) {
      unmatched.put(new Offer(source, transfer), held);
    }
  }

  @Override
  public void forget(int source, long transfer) {
    unmatched.remove(new Offer(source, transfer));
  }

  @Override
  public boolean take(int source, long transfer, Receive receive) {
    Held held = unmatched.isEmpty() ? null : unmatched.remove(new Offer(source, transfer));
    if (held == null
        || receive.byteSize() == 0
        || receive.isOfOtherType()
        || !held.attachment.serves(receive.elements(), source)) {
      return false;
    }
    held.attachment.shortcut.pull(
        held.attachment.rankOf(source),
        held.ticket,
        new ShortcutDelivery(linkTo(source), transfer, receive));
    return true;
  }
}
