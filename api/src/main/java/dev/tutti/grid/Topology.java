package dev.tutti.grid;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What to make a {@link Grid} like. It is immutable, and is checked by {@link Grid#of}. At first no
 * axis is periodic, and ranks count along the last axis fastest.
 */
public final class Topology {
  /** As an extent, leaves the choice to the grid. */
  public static final int AUTO = 0;

  final int[] extents;
  final int[] periodicAxes;
  final int[] forcedAxes;
  final @Nullable ToIntFunction<int[]> mapping;

  private Topology(
      int[] extents, int[] periodicAxes, int[] forcedAxes, @Nullable ToIntFunction<int[]> mapping) {
    this.extents = extents;
    this.periodicAxes = periodicAxes;
    this.forcedAxes = forcedAxes;
    this.mapping = mapping;
  }

  /**
   * So many ranks along each axis. The {@link #AUTO} axes share the remaining ranks as evenly as
   * possible, the larger extents first.
   */
  public static Topology of(int... extents) {
    return new Topology(extents.clone(), new int[0], new int[0], null);
  }

  /** So many axes, all {@link #AUTO}. */
  public static Topology automatic(int axes) {
    return of(new int[Math.max(0, axes)]);
  }

  /** This topology with these axes wrapping round too. */
  public Topology periodic(int... axes) {
    return new Topology(extents, joined(periodicAxes, axes), forcedAxes, mapping);
  }

  /**
   * This topology with these axes partitioned even at extent 1. A halo then travels in messages
   * instead of being copied, so one rank can exercise that path.
   */
  public Topology partitioned(int... axes) {
    return new Topology(extents, periodicAxes, joined(forcedAxes, axes), mapping);
  }

  /**
   * This topology with a one-to-one function from coordinates to rank. Each rank calls it for every
   * point of the grid, and keeps the answers.
   */
  public Topology mappedBy(ToIntFunction<int[]> rankAtCoordinates) {
    return new Topology(extents, periodicAxes, forcedAxes, rankAtCoordinates);
  }

  private static int[] joined(int[] first, int[] second) {
    int[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
