package dev.tutti.engine.matching;

import dev.tutti.engine.link.Links;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The ranks that this one has talked to. It holds nothing for the others. */
public final class Peers implements ControlMessages.Handler {
  private final Links links;
  private final int self;
  private final long creditContext;
  private long creditBytes;

  // Open addressing by rank.
  private @Nullable Peer[] table = new Peer[4];
  private int count;
  private @Nullable Peer recent;

  public Peers(Links links, int self, long creditBytes, ControlMessages control) {
    this.links = links;
    this.self = self;
    this.creditBytes = creditBytes;
    creditContext = control.register(this);
  }

  public Peer get(int rank) {
    Peer peer = recent;
    return peer != null && peer.rank == rank ? peer : lookUp(rank);
  }

  /** Changes how much credit there is at every peer. */
  public void limitCredit(long bytes) {
    if (bytes != creditBytes) {
      creditBytes = bytes;
      for (Peer peer : table) {
        if (peer != null) {
          peer.limitTo(bytes);
        }
      }
    }
  }

  @Override
  public void received(
      int source, long context, long tag, MemorySegment payload, long offset, int bytes) {
    get(source).returned(tag);
  }

  private Peer lookUp(int rank) {
    Peer peer = table[slotOf(rank)];
    if (peer == null) {
      peer = add(rank);
    }
    recent = peer;
    return peer;
  }

  private Peer add(int rank) {
    if (2 * ++count > table.length) {
      @Nullable Peer[] old = table;
      table = new Peer[old.length * 2];
      for (Peer peer : old) {
        if (peer != null) {
          table[slotOf(peer.rank)] = peer;
        }
      }
    }
    Peer peer = new Peer(rank, rank == self, links.to(rank), creditContext, creditBytes);
    table[slotOf(rank)] = peer;
    return peer;
  }

  private int slotOf(int rank) {
    int mask = table.length - 1;
    int slot = (rank * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    for (Peer other = table[slot]; other != null && other.rank != rank; other = table[slot]) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
