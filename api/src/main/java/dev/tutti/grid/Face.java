package dev.tutti.grid;

import dev.tutti.Span;
import dev.tutti.host.HostWorkspace;
import dev.tutti.spi.Steps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message of a halo exchange, on one array. It takes one of three ways:
 *
 * <ul>
 *   <li>Through scratch by a list of indices, if it has gaps and is short. One plain loop is fast
 *       sooner than a transport's strided copy. On a device this also serves a face of several
 *       views, as one step costs far less there than one for each plane.
 *   <li>From and to its place, if it is one view.
 *   <li>Through scratch, view by view.
 * </ul>
 */
final class Face {
  // Indices serve while the round's scratch is so small that it is an array.
  private static final long MOST_INDEXED_BYTES = HostWorkspace.NATIVE_FROM_BYTES / 2;

  private final Span array;
  private final int peer;
  private final long direction;
  private final long length;
  private final long scratchAt;
  private final List<Span> views;
  private final @Nullable Span indices;
  private final @Nullable Span inPlace;

  /** Takes a box that is not empty, and where the unused part of the round's scratch starts. */
  Face(Span array, Box box, int peer, long direction, long scratchAt) {
    this.array = array;
    this.peer = peer;
    this.direction = direction;
    this.length = box.length();
    this.scratchAt = scratchAt;
    boolean isShort = scratchAt + length <= MOST_INDEXED_BYTES / array.type().bytes();
    boolean shortWithGaps = array.isOnHost() && isShort && !box.isRun();
    views = shortWithGaps ? List.of() : box.viewsOf(array);
    indices = shortWithGaps || (!array.isOnHost() && views.size() > 1) ? box.elements() : null;
    inPlace = views.size() == 1 ? views.getFirst() : null;
  }

  long scratchLength() {
    return inPlace == null ? length : 0;
  }

  void send(Steps steps, Span scratch, long firstTag) {
    if (inPlace != null) {
      steps.send(inPlace, 0, length, peer, firstTag + direction);
      return;
    }
    if (indices != null) {
      steps.gather(array, indices, scratch, scratchAt, 1);
    } else {
      long viewLength = length / views.size();
      for (int i = 0; i < views.size(); i++) {
        steps.copy(views.get(i), 0, scratch, scratchAt + i * viewLength, viewLength);
      }
    }
    steps.send(scratch, scratchAt, length, peer, firstTag + direction);
  }

  void receive(Steps steps, Span scratch, long firstTag) {
    if (inPlace != null) {
      steps.receive(inPlace, 0, length, peer, firstTag + direction);
    } else {
      steps.receive(scratch, scratchAt, length, peer, firstTag + direction);
    }
  }

  /** Puts what was received in its place. */
  void unpack(Steps steps, Span scratch) {
    if (indices != null) {
      steps.scatter(scratch, scratchAt, indices, array, 1);
    } else if (inPlace == null) {
      long viewLength = length / views.size();
      for (int i = 0; i < views.size(); i++) {
        steps.copy(scratch, scratchAt + i * viewLength, views.get(i), 0, viewLength);
      }
    }
  }
}
