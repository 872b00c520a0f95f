package dev.tutti.grid;

import dev.tutti.Span;
import dev.tutti.grid.NeighborSearch.Neighbor;
import dev.tutti.spi.Steps;
import java.util.ArrayList;
import java.util.List;

/** The swaps of one round, on one array. Planning allocates nothing. */
final class Round {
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
      } else if (swap.outgoing().length() > 0) {
        copiedFrom.add(swap.outgoing().viewOf(array));
        copiedTo.add(opposite(neighbor, swaps).incoming().viewOf(array));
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
      receives.get(i).receive(steps, scratch, firstTag);
    }
    for (int i = 0; i < sends.size(); i++) {
      sends.get(i).send(steps, scratch, firstTag);
    }
    for (int i = 0; i < copiedFrom.size(); i++) {
      steps.copy(copiedFrom.get(i), 0, copiedTo.get(i), 0, copiedTo.get(i).length());
    }
    steps.fence();
    for (int i = 0; i < receives.size(); i++) {
      receives.get(i).unpack(steps, scratch);
    }
  }

  private void addFace(List<Face> faces, Neighbor neighbor, int travel, Box box) {
    if (box.length() > 0) {
      long direction = NeighborSearch.direction(neighbor.axis(), travel);
      Face face = new Face(array, box, neighbor.rank(), direction, scratchLength);
      faces.add(face);
      scratchLength += face.scratchLength();
    }
  }

  /** Where this rank is its own neighbour: the swap that takes what the given one gives. */
  private static Swap opposite(Neighbor self, List<Swap> swaps) {
    for (Swap swap : swaps) {
      Neighbor other = swap.neighbor();
      if (other.axis() == self.axis() && other.side() != self.side() && other.gap() == self.gap()) {
        return swap;
      }
    }
    throw new IllegalStateException(self + " has no opposite");
  }
}
