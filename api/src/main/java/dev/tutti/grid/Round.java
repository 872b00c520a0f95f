package dev.tutti.grid;

import dev.tutti.Span;
import dev.tutti.grid.NeighborSearch.Neighbor;
import dev.tutti.spi.Steps;
import java.util.ArrayList;
import java.util.List;

/**
 * The swaps of one round, on one array. A face that is a single view travels from and to its place;
 * the others pass through scratch in the array's memory space. Planning allocates nothing.
 */
final class Round {
  /** One message. It lies at {@code scratchAt} if it has several views. */
  private record Face(
      int peer, long direction, Box box, List<Span> views, long length, long scratchAt) {
    boolean isPacked() {
      return views.size() > 1;
    }
  }

  private final Span array;
  private final List<Face> sends = new ArrayList<>();
  private final List<Face> receives = new ArrayList<>();
  private final List<Span> copiedFrom = new ArrayList<>();
  private final List<Span> copiedTo = new ArrayList<>();
  private long scratchLength;

  Round(Grid grid, List<Swap> swaps, Span array) {
    this.array = array;
    for (Swap swap : swaps) {
      Neighbor neighbor = swap.neighbor();
      if (grid.isPartitioned(neighbor.axis())) {
        addFace(sends, neighbor, neighbor.side(), swap.outgoing());
        addFace(receives, neighbor, -neighbor.side(), swap.incoming());
      } else {
        copiedFrom.addAll(swap.outgoing().viewsOf(array));
        copiedTo.addAll(opposite(neighbor, swaps).incoming().viewsOf(array));
      }
    }
  }

  /** Lists the steps, with tags from {@code firstTag} to below twice the axes more. */
  void plan(Steps steps, long firstTag) {
    Span scratch =
        scratchLength == 0
            ? array
            : steps.scratch(array.memory().space(), array.type(), scratchLength);
    for (int i = 0; i < receives.size(); i++) {
      Face face = receives.get(i);
      Span target = face.isPacked() ? scratch : face.views.getFirst();
      steps.receive(target, face.scratchAt, face.length, face.peer, firstTag + face.direction);
    }
    for (int i = 0; i < sends.size(); i++) {
      Face face = sends.get(i);
      repack(steps, face, scratch, true);
      Span source = face.isPacked() ? scratch : face.views.getFirst();
      steps.send(source, face.scratchAt, face.length, face.peer, firstTag + face.direction);
    }
    for (int i = 0; i < copiedFrom.size(); i++) {
      steps.copy(copiedFrom.get(i), 0, copiedTo.get(i), 0, copiedTo.get(i).length());
    }
    steps.fence();
    for (int i = 0; i < receives.size(); i++) {
      repack(steps, receives.get(i), scratch, false);
    }
  }

  private void repack(Steps steps, Face face, Span scratch, boolean intoScratch) {
    long at = face.scratchAt;
    if (face.isPacked() && !array.isOnHost()) {
      // On a device, one step for the face costs far less than one for each plane.
      if (intoScratch) {
        steps.gather(array, face.box.elements(), scratch, at, 1);
      } else {
        steps.scatter(scratch, at, face.box.elements(), array, 1);
      }
      return;
    }
    for (int i = 0; face.isPacked() && i < face.views.size(); i++) {
      Span view = face.views.get(i);
      if (intoScratch) {
        steps.copy(view, 0, scratch, at, view.length());
      } else {
        steps.copy(scratch, at, view, 0, view.length());
      }
      at += view.length();
    }
  }

  private void addFace(List<Face> faces, Neighbor neighbor, int travel, Box box) {
    List<Span> views = box.viewsOf(array);
    if (!views.isEmpty()) {
      long direction = NeighborSearch.direction(neighbor.axis(), travel);
      boolean packed = views.size() > 1;
      faces.add(
          new Face(
              neighbor.rank(), direction, box, views, box.length(), packed ? scratchLength : 0));
      scratchLength += packed ? box.length() : 0;
    }
  }

  /** Where this rank is its own neighbour: the swap that takes what the given one gives. */
  private static Swap opposite(Neighbor self, List<Swap> swaps) {
    Neighbor mirrored =
        new Neighbor(self.rank(), self.axis(), -self.side(), self.gap(), self.extent());
    return swaps.stream()
        .filter(swap -> swap.neighbor().equals(mirrored))
        .findFirst()
        .orElseThrow();
  }
}
