package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.exact.Exact;
import dev.tutti.layers.HugeReductionTest.Folding;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Grids, halos, huge reductions and exact sums, at any rank count and on any transport. */
public final class LayerScenarios {
  private LayerScenarios() {}

  public static void shiftsPairByDisplacement(Communicator comm) {
    List<int[]> displacements =
        List.of(
            new int[] {1, 0},
            new int[] {-1, 0},
            new int[] {0, 1},
            new int[] {0, -1},
            new int[] {4, -4},
            new int[] {1, 0});
    for (int seed = 0; seed < 3; seed++) {
      Lattice lattice = Lattice.random(new Random(seed), 2, comm.size());
      GridTest.checkShifts(comm, lattice, displacements, seed);
    }
  }

  public static void halosHoldTheCellsOfTheGlobalArray(Communicator comm) {
    Random random = new Random(comm.size());
    for (int seed = 0; seed < 6; seed++) {
      Lattice lattice = Lattice.random(random, 1 + seed % 3, comm.size());
      HaloTest.checkExchanges(comm, Field.random(random, lattice), seed);
    }
  }

  /** Faces of 48 KB are too long to travel with their envelopes. */
  public static void longStridedFacesArrive(Communicator comm) {
    Lattice row =
        new Lattice(
            List.of(1, comm.size()),
            List.of(1),
            List.of(1),
            false,
            Lattice.allPoints(List.of(1, comm.size())));
    List<List<Integer>> shares = List.of(List.of(40), Collections.nCopies(comm.size(), 1));
    HaloTest.checkExchanges(comm, new Field(row, shares, List.of(0, 1), 300, false), 0);
  }

  public static void hugeReductionsFollowTheTree(Communicator comm) {
    for (Folding folding : Folding.values()) {
      HugeReductionTest.check(comm, folding, 50, 100, 1);
    }
  }

  public static void exactSumsRoundOnce(Communicator comm) {
    int share = 5;
    for (int scale : new int[] {0, 500}) {
      Random random = new Random(scale);
      double[] x =
          random.doubles((long) share * comm.size()).map(u -> Math.scalb(u - 0.5, scale)).toArray();
      Span mine = Span.of(x).slice((long) share * comm.rank(), share);
      assertThat(Exact.dot(comm, mine, mine)).isEqualTo(new DecimalSum(x, x).rounded(false));
    }
  }
}
