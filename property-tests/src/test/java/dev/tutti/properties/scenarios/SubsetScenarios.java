package dev.tutti.properties.scenarios;

import static dev.tutti.PointToPoint.NO_RANK;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Communicators of listed ranks. */
public final class SubsetScenarios {
  private SubsetScenarios() {}

  public static void onlyTheListedRanksMakeASubset(Communicator comm) {
    // Each pair of neighbours, in reverse order, and then all even ranks.
    List<int[]> lists = new ArrayList<>();
    IntStream.range(1, comm.size()).forEach(rank -> lists.add(new int[] {rank, rank - 1}));
    lists.add(IntStream.range(0, comm.size()).filter(rank -> rank % 2 == 0).toArray());
    List<Communicator> made = new ArrayList<>();
    for (int[] ranks : lists) {
      List<Integer> listed = IntStream.of(ranks).boxed().toList();
      if (listed.contains(comm.rank())) {
        Communicator part = comm.subset(ranks);
        made.add(part);
        assertThat(part.allgather(Span.of(new int[] {comm.rank()})).toIntArray()).isEqualTo(ranks);
        for (int rank = 0; rank < comm.size(); rank++) {
          assertThat(comm.translateRank(rank, part))
              .isEqualTo(listed.contains(rank) ? listed.indexOf(rank) : NO_RANK);
        }
        assertThat(part.translateRank(part.rank(), comm)).isEqualTo(comm.rank());
      }
    }
    // The ranks have made different numbers of communicators, and still agree on the next.
    try (Communicator copy = comm.duplicate()) {
      assertThat(copy.allreduce(1, Op.SUM)).isEqualTo(comm.size());
    }
    made.forEach(Communicator::close);
  }

  public static void aWrongListOfRanksIsRefused(Communicator comm) {
    assertFails(Kind.INVALID_ARGUMENT, comm::subset, "this rank is not listed");
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.subset(comm.rank(), comm.rank()), "listed twice");
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.subset(comm.size()), "is outside 0..");
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.translateRank(-1, comm), "rank -1 is outside");
    assertFails(Kind.INVALID_ARGUMENT, () -> comm.translateRank(0, null), "not one of this rank's");
  }
}
