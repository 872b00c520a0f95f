package dev.tutti.toolkit.array;

import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.grid.Halo;
import dev.tutti.toolkit.call.Call;
import java.util.Arrays;

/** One rank's part of an array that an {@link ArrayLayout} splits over a grid, which makes it. */
public final class GridArray {
  private final ArrayLayout layout;
  private final Span data;
  private final Span interior;

  GridArray(ArrayLayout layout, Span data, Span interior) {
    this.layout = layout;
    this.data = data;
    this.interior = interior;
  }

  /** Which rank has which elements. */
  public ArrayLayout layout() {
    return layout;
  }

  /** This rank's memory, with the halo. {@link ArrayLayout#localIndex} gives indices in it. */
  public Span data() {
    return data;
  }

  /** A view of this rank's box without the halo, with the last axis fastest. */
  public Span interior() {
    return interior;
  }

  /** Collectively fills the halo from the other ranks' boxes, as {@link Halo#exchange} does. */
  public void exchangeHalo() {
    halo("GridArray.exchangeHalo").exchange(data);
  }

  /** Starts {@link #exchangeHalo}. */
  public Request exchangeHaloAsync() {
    return halo("GridArray.exchangeHaloAsync").exchangeAsync(data);
  }

  /**
   * Collectively copies the array into a new one in host memory, whose halo is zero. To do that
   * many times, keep a {@link Redistribution}.
   */
  public GridArray redistribute(ArrayLayout target) {
    Redistribution plan = Redistribution.between(layout, target);
    GridArray copy = target.zeros(data.type());
    plan.copy(this, copy);
    return copy;
  }

  /** The type and the whole shape, such as {@code double[4, 6]}. */
  @Override
  public String toString() {
    return data.type() + Arrays.toString(layout.shape());
  }

  private Halo halo(String method) {
    return layout
        .halo()
        .orElseThrow(() ->
            new Call(layout.communicator(), method)
                .invalid("the layout has no halo; ArrayLayout.withHalo makes one that has"));
  }
}
