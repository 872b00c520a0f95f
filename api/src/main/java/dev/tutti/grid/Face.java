package dev.tutti.grid;

import dev.tutti.Span;
import dev.tutti.host.HostWorkspace;
import dev.tutti.spi.Steps;

/**
 * One message of a halo exchange, on one array. It goes from and to its place, unless it has gaps
 * and is short. Then it goes through scratch by a list of indices, as one plain loop is fast sooner
 * than a transport's strided copy.
 */
final class Face {
  // Indices serve while the round's scratch is so small that it is an array.
  private static final long MOST_INDEXED_BYTES = HostWorkspace.NATIVE_FROM_BYTES / 2;

  private final Span array;
  private final int peer;
  private final long direction;
  private final long length;
  private final long scratchAt;
  private final boolean isIndexed;

  // The face's indices in the array, or else a view of it.
  private final Span place;

  /** Takes a box that is not empty, and where the unused part of the round's scratch starts. */
  Face(Span array, Box box, int peer, long direction, long scratchAt) {
    this.array = array;
    this.peer = peer;
    this.direction = direction;
    this.length = box.length();
    this.scratchAt = scratchAt;
    boolean isShort = scratchAt + length <= MOST_INDEXED_BYTES / array.type().bytes();
    isIndexed = array.isOnHost() && isShort && !box.isRun();
    place = isIndexed ? box.elements() : box.viewOf(array);
  }

  long scratchLength() {
    return isIndexed ? length : 0;
  }

  void send(Steps steps, Span scratch, long firstTag) {
    if (isIndexed) {
      steps.gather(array, place, scratch, scratchAt, 1);
      steps.send(scratch, scratchAt, length, peer, firstTag + direction);
    } else {
      steps.send(place, 0, length, peer, firstTag + direction);
    }
  }

  void receive(Steps steps, Span scratch, long firstTag) {
    if (isIndexed) {
      steps.receive(scratch, scratchAt, length, peer, firstTag + direction);
    } else {
      steps.receive(place, 0, length, peer, firstTag + direction);
    }
  }

  /** Puts what was received in its place. */
  void unpack(Steps steps, Span scratch) {
    if (isIndexed) {
      steps.scatter(scratch, scratchAt, place, array, 1);
    }
  }
}
