package dev.tutti.partition;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.setup.CollectiveSetup;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Positions, dealt to the ranks by one coordinate: its range is cut into a stripe per rank, the
 * lowest first. {@link dev.tutti.index.IndexMap#of(Communicator, Stripes)} then gives each rank the
 * data rows of the positions in its stripe.
 *
 * <p>The factories that take a communicator are collective, and each rank gives its own positions.
 * The others take all positions, and do not communicate. Both give the same stripes, if the ranks'
 * positions in rank order are all positions. Coordinates are doubles, floats or ints, and not NaN.
 *
 * {@snippet :
 * Span heights = Span.of(new double[] {comm.rank(), 7 - comm.rank()});
 * Span inMyStripe = IndexMap.of(comm, Stripes.equalWidth(comm, heights)).gather(heights);
 * }
 */
public final class Stripes {
  private final Cut cut;
  private final boolean spread;

  private Stripes(Cut cut, boolean spread) {
    this.cut = cut;
    this.spread = spread;
  }

  /**
   * Stripes of equal width between the lowest and highest finite coordinate. A position on a
   * boundary belongs to the higher stripe.
   */
  public static Stripes equalWidth(Span allCoordinates, int ranks) {
    double[] all = readAll("Stripes.equalWidth", allCoordinates, ranks);
    return new Stripes(EqualWidth.cut(all, ranks, AllPositions.ALL_HERE), false);
  }

  /** Collectively makes {@link #equalWidth(Span, int)} stripes of the ranks' positions. */
  public static Stripes equalWidth(Communicator comm, Span coordinates) {
    CollectiveSetup setup = new CollectiveSetup(comm, "Stripes.equalWidth");
    double[] mine = setup.together(() -> read(coordinates));
    return new Stripes(
        EqualWidth.cut(mine, comm.size(), AllPositions.spreadOver(setup.comm())), true);
  }

  /**
   * Stripes that hold as many positions as the blocks of {@link Partition#balanced}. Where equal
   * coordinates lie on a boundary, the earlier positions belong to the lower stripe.
   */
  public static Stripes equalLoad(Span allCoordinates, int ranks) {
    double[] all = readAll("Stripes.equalLoad", allCoordinates, ranks);
    return new Stripes(EqualLoad.cut(all, ranks, AllPositions.ALL_HERE), false);
  }

  /** Collectively makes {@link #equalLoad(Span, int)} stripes of the ranks' positions. */
  public static Stripes equalLoad(Communicator comm, Span coordinates) {
    CollectiveSetup setup = new CollectiveSetup(comm, "Stripes.equalLoad");
    double[] mine = setup.together(() -> read(coordinates));
    return new Stripes(
        EqualLoad.cut(mine, comm.size(), AllPositions.spreadOver(setup.comm())), true);
  }

  /** The number of stripes. */
  public int ranks() {
    return cut.bounds().length - 1;
  }

  /** Whether each rank gave only its own positions. */
  public boolean isSpread() {
    return spread;
  }

  /** A new span of ints: for each position given here, the rank whose stripe holds it. */
  public Span owners() {
    return Span.of(cut.owners().clone());
  }

  /** No finite coordinate in the rank's stripe is lower. It is where the stripe before ends. */
  public double lowerBound(int rank) {
    Partition.requireWithin("Stripes.lowerBound", "rank", rank, 0, ranks() - 1L);
    return cut.bounds()[rank];
  }

  /** No finite coordinate in the rank's stripe is higher. */
  public double upperBound(int rank) {
    Partition.requireWithin("Stripes.upperBound", "rank", rank, 0, ranks() - 1L);
    return cut.bounds()[rank + 1];
  }

  private static double[] readAll(String call, Span coordinates, int ranks) {
    Partition.requireWithin(call, "rank count", ranks, 1, Integer.MAX_VALUE - 1L);
    try {
      return read(coordinates);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(call + ": " + e.getMessage(), e);
    }
  }

  private static double[] read(Span coordinates) {
    double[] values =
        switch (requireNonNull(coordinates, "coordinates is null").type()) {
          case DOUBLE -> coordinates.toDoubleArray();
          case FLOAT -> widen(coordinates.toFloatArray());
          case INT -> Arrays.stream(coordinates.toIntArray()).asDoubleStream().toArray();
          default ->
              throw CollectiveSetup.problem(
                  "coordinates are %s, not doubles, floats or ints", coordinates);
        };
    for (int i = 0; i < values.length; i++) {
      if (Double.isNaN(values[i])) {
        throw CollectiveSetup.problem("the coordinate of position %d is NaN", i);
      }
      values[i] += 0.0; // Makes -0.0 the same coordinate as 0.0.
    }
    return values;
  }

  private static double[] widen(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
  }
}
