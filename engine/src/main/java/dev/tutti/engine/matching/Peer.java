package dev.tutti.engine.matching;

import dev.tutti.ElementType;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.spi.Outgoing;

/**
 * The link to one rank, and the flow control on it. A rank may have only so many bytes at a peer
 * that the peer has not yet received, which bounds the memory that a fast sender can take from a
 * slow receiver.
 */
public final class Peer {
  // Keeping a message costs its receiver a record as well as the payload.
  private static final int ENVELOPE_BYTES = 256;

  public final Link link;
  final int rank;

  private final boolean isSelf;
  private final Credit credit;
  private long limitBytes;
  private long spentBytes;
  private long owedBytes;

  Peer(int rank, boolean isSelf, Link link, long creditContext, long limitBytes) {
    this.rank = rank;
    this.isSelf = isSelf;
    this.link = link;
    this.limitBytes = limitBytes;
    credit = new Credit(rank, creditContext);
  }

  /** Whether there is credit left to send a payload ahead of its receive. */
  public boolean canSpend(long bytes) {
    return bytes + ENVELOPE_BYTES <= limitBytes - spentBytes;
  }

  /** Pays for sending a payload ahead of its receive, if there is credit left. */
  public boolean trySpend(long bytes) {
    if (!canSpend(bytes)) {
      return false;
    }
    spentBytes += bytes + ENVELOPE_BYTES;
    return true;
  }

  /** Notes that a payload that the peer paid for is gone, and gives credit back in batches. */
  public void consumed(long bytes) {
    if (isSelf) {
      returned(bytes + ENVELOPE_BYTES);
    } else {
      owedBytes += bytes + ENVELOPE_BYTES;
      returnIfDue();
    }
  }

  void returned(long bytes) {
    spentBytes -= bytes;
  }

  /** Credit that was too little to give back may be enough under the new limit. */
  void limitTo(long bytes) {
    limitBytes = bytes;
    returnIfDue();
  }

  private void returnIfDue() {
    if (owedBytes > limitBytes / 4 && credit.bytes == 0) {
      credit.bytes = owedBytes;
      owedBytes = 0;
      link.send(credit);
    }
  }

  /** The empty message that gives credit back, in its tag. */
  private static final class Credit extends EmptyPayload implements Outgoing {
    private final int destination;
    private final long context;
    long bytes;

    Credit(int destination, long context) {
      this.destination = destination;
      this.context = context;
    }

    @Override
    public int destination() {
      return destination;
    }

    @Override
    public long context() {
      return context;
    }

    @Override
    public long tag() {
      return bytes;
    }

    @Override
    public ElementType type() {
      return ElementType.BYTE;
    }

    @Override
    public void done() {
      bytes = 0;
    }
  }
}
