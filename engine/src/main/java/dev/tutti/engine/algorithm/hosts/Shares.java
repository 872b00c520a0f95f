package dev.tutti.engine.algorithm.hosts;

import static dev.tutti.PointToPoint.NO_RANK;
import static java.util.Objects.requireNonNull;

import dev.tutti.Span;
import dev.tutti.engine.placement.Placement;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Large data, cut up so that all ranks of a host work on it at once. On every host, one rank is a
 * share's handler, and a share crosses only between its handlers. One of them is its owner, who
 * reduces it or has it first. Shares are numbered host by host, by their owners.
 */
final class Shares {
  private final Placement placement;
  private final int rank;
  private final int host;

  private @Nullable Collective call;
  // The ranks' blocks, or null if the shares are equal pieces of the whole data.
  private @Nullable Operand blocks;
  private int perHost;

  Shares(Placement placement, int rank) {
    this.placement = placement;
    this.rank = rank;
    host = placement.hostOf(rank);
  }

  /** Makes each rank the owner of its block. */
  Shares ofBlocks(Operand blocks) {
    this.blocks = blocks;
    return this;
  }

  /**
   * Cuts the call's data into enough pieces to employ every rank, of which each host owns as many.
   * A reduction also has a piece for each subtree, which bounds an owner's scratch memory.
   */
  Shares ofPieces(Collective call) {
    this.call = call;
    blocks = null;
    int least = Math.max(placement.largestHostSize(), call.op() == null ? 1 : placement.subtrees());
    perHost = Math.ceilDiv(least, placement.hosts());
    return this;
  }

  int count() {
    return first(placement.hosts());
  }

  long at(int share) {
    return blocks != null
        ? blocks.at(placement.rankAt(share))
        : requireNonNull(call).pieceAt(share, count());
  }

  long length(int share) {
    return blocks != null ? blocks.count(placement.rankAt(share)) : at(share + 1) - at(share);
  }

  int handler(int onHost, int share) {
    return placement.rankOn(onHost, Math.floorMod(share - first(onHost), placement.sizeOf(onHost)));
  }

  int owner(int share) {
    return blocks != null ? placement.rankAt(share) : handler(share / perHost, share);
  }

  boolean isHandled(int share) {
    return handler(host, share) == rank;
  }

  boolean isOwned(int share) {
    return owner(share) == rank;
  }

  /** Gives every rank all shares of a span from their owners. */
  void spread(Plan plan, Span data) {
    spread(plan, data, NO_RANK);
  }

  /** The same, if a root has all shares already, and the handlers on its host have theirs. */
  void spread(Plan plan, Span data, int root) {
    int rootHost = root == NO_RANK ? -1 : placement.hostOf(root);
    for (int share = 0; share < count(); share++) {
      if (isOwned(share)) {
        for (int distance = 1; distance < placement.hosts(); distance++) {
          int other = (host + distance) % placement.hosts();
          if (other != rootHost) {
            plan.send(data, at(share), length(share), handler(other, share));
          }
        }
      } else if (isHandled(share) && host != rootHost) {
        plan.receive(data, at(share), length(share), owner(share));
      }
    }
    if (host != rootHost) {
      plan.fence();
    }
    int size = placement.sizeOf(host);
    for (int share = 0; share < count(); share++) {
      if (isHandled(share)) {
        for (int distance = 1; distance < size; distance++) {
          int other = placement.rankOn(host, (placement.indexOf(rank) + distance) % size);
          if (other != root) {
            plan.send(data, at(share), length(share), other);
          }
        }
      } else if (rank != root) {
        plan.receive(data, at(share), length(share), handler(host, share));
      }
    }
  }

  private int first(int ofHost) {
    return blocks != null ? placement.firstPosition(ofHost) : ofHost * perHost;
  }
}
