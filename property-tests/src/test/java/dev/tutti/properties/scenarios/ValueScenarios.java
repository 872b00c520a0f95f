package dev.tutti.properties.scenarios;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.properties.support.Errors.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Records and collections in the collectives for values. */
public final class ValueScenarios {
  private ValueScenarios() {}

  private sealed interface Term {
    Codec<Term> CODEC = Codec.of(Term.class);
  }

  private record Leaf(int rank) implements Term {}

  private record Fork(Term left, Term right) implements Term {}

  public static void valuesAreScatteredAndExchanged(Communicator comm) {
    Codec<List<Term>> codec = Codec.listOf(Term.CODEC);
    int rank = comm.rank();
    int root = comm.size() - 1;
    List<List<Term>> outgoing =
        IntStream.range(0, comm.size()).mapToObj(to -> parcel(rank, to)).toList();
    assertThat(comm.scatterValues(rank == root ? outgoing : null, codec, root))
        .isEqualTo(parcel(root, rank));
    assertThat(comm.alltoallValues(outgoing, codec))
        .isEqualTo(IntStream.range(0, comm.size()).mapToObj(from -> parcel(from, rank)).toList());
  }

  public static void valuesFoldOverTheTree(Communicator comm) {
    Term own = new Leaf(comm.rank());
    Term tree = tree(0, comm.size());
    assertThat(comm.allreduceValues(own, Term.CODEC, Fork::new)).isEqualTo(tree);
    for (int root : new int[] {0, comm.size() - 1}) {
      assertThat(comm.reduceValues(own, Term.CODEC, Fork::new, root))
          .isEqualTo(comm.rank() == root ? Optional.of(tree) : Optional.empty());
    }
    Codec<String> noBytes = Codec.of((_, _) -> {}, _ -> "unit");
    assertThat(comm.allreduceValues("", noBytes, String::concat)).isEqualTo("unit");
  }

  public static void aLargeFoldHasTheBitsOfASumAndLeavesItsInput(Communicator comm) {
    @SuppressWarnings("ArrayRecordComponent")
    record Field(double[] values) {}
    double[] own = new double[40_000];
    Arrays.setAll(own, i -> StrictMath.pow(-3.1, (i + 7 * comm.rank()) % 40));
    Field total =
        comm.allreduceValues(
            new Field(own),
            Codec.of(Field.class),
            (left, right) -> {
              Arrays.setAll(left.values, i -> left.values[i] + right.values[i]);
              return left;
            });
    comm.allreduce(Span.of(own), Op.SUM);
    assertThat(total.values).isEqualTo(own);
  }

  public static void aFoldMeetsNoMessageOfTheProgram(Communicator comm) {
    long[] received = {-1};
    Request waiting = comm.receiveAsync(Span.of(received), ANY_SOURCE, ANY_TAG);
    assertThat(comm.allreduceValues(1, Codec.of(int.class), Integer::sum)).isEqualTo(comm.size());
    comm.send(Span.of(new long[] {42}), (comm.rank() + 1) % comm.size(), 0);
    waiting.await();
    assertThat(received).containsExactly(42);
  }

  /** Each process iterates over {@code Map.of} in an order of its own. */
  public static void mapsArriveInOneOrder(Communicator comm) {
    Codec<Map<String, Integer>> codec = Codec.mapOf(Codec.STRING, Codec.of(int.class));
    for (var map : comm.allgatherValues(Map.of("d", 4, "a", 1, "cc", 3, "b", 2), codec)) {
      assertThat(map.values()).containsExactly(1, 2, 3, 4);
    }
  }

  public static void aRecordThatDiffersFromTheRootsIsRefused(Communicator comm) {
    record Sent(long id, float mass) {}
    record Expected(long id, double mass) {}
    if (comm.isRoot()) {
      var _ = comm.broadcastValue(new Sent(1, 2), Codec.of(Sent.class), 0);
    } else {
      assertFails(
          Kind.TYPE_MISMATCH,
          () -> comm.broadcastValue(null, Codec.of(Expected.class), 0),
          "broadcastValue on rank " + comm.rank(),
          "from rank 0",
          "'float mass' there and 'double mass' here");
    }
  }

  public static void aBadListOfValuesSendsNothing(Communicator comm) {
    List<String> values = new ArrayList<>(Collections.nCopies(comm.size(), "text"));
    values.add(null);
    assertFails(
        Kind.INVALID_ARGUMENT,
        () -> comm.alltoallValues(values, Codec.STRING),
        "alltoallValues on rank " + comm.rank(),
        values.size() + " values for " + comm.size() + " ranks");
    assertFails(
        Kind.INVALID_ARGUMENT,
        () -> comm.alltoallValues(values.subList(1, values.size()), Codec.STRING),
        "the value for rank " + (comm.size() - 1) + " is null");
    assertThat(comm.alltoallValues(values.subList(0, comm.size()), Codec.STRING))
        .containsOnly("text");
  }

  private static List<Term> parcel(int from, int to) {
    return Collections.nCopies(100 * ((from + to) % 3), new Fork(new Leaf(from), new Leaf(to)));
  }

  /** The fold as the manual defines it. */
  private static Term tree(int low, int high) {
    int middle = low + Integer.highestOneBit(high - low - 1);
    return high - low == 1 ? new Leaf(low) : new Fork(tree(low, middle), tree(middle, high));
  }
}
