package dev.tutti.host;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.kernel.Halves;
import dev.tutti.spi.Workspace;

/** Turns floats into halves, or halves into floats. */
public final class HostConversion {
  private HostConversion() {}

  /** Converts between any two spans of one length, also overlapping ones. */
  public static void betweenSpaces(Span from, Span to) {
    Span source = from.overlaps(to) ? from.copy() : from;
    if (!source.memory().space().equals(to.memory().space())) {
      throughHost(source, to);
      return;
    }
    try (Workspace workspace = to.memory().space().openWorkspace()) {
      workspace.convert(source, 0, to, 0, to.length());
    }
  }

  /** Converts between spans of one length in any spaces, by copying pieces to the host and back. */
  public static void throughHost(Span from, Span to) {
    long step = Math.min(from.length(), HostSpace.STAGING_ELEMENTS);
    Span source = Span.zeros(from.type(), step);
    Span target = Span.zeros(to.type(), step);
    for (long done = 0; done < from.length(); done += step) {
      long count = Math.min(step, from.length() - done);
      from.slice(done, count).copyTo(source);
      convert(source, 0, target, 0, (int) count);
      target.slice(0, count).copyTo(to.slice(done, count));
    }
  }

  /** Only a side that is not a run of an array passes through a tile. */
  static void inTiles(
      HostWorkspace workspace, Span from, long fromIndex, Span to, long toIndex, long count) {
    int step = (int) Math.min(count, HostWorkspace.TILE_BYTES / Float.BYTES);
    Span source = isArray(from) ? null : workspace.tiles(from.type(), step).left.span();
    Span target = isArray(to) ? null : workspace.tiles(to.type(), step).left.span();
    for (long done = 0; done < count; done += step) {
      int length = (int) Math.min(step, count - done);
      if (source != null) {
        HostSpace.copy(from, fromIndex + done, source, 0, length);
      }
      convert(
          source == null ? from : source,
          source == null ? fromIndex + done : 0,
          target == null ? to : target,
          target == null ? toIndex + done : 0,
          length);
      if (target != null) {
        HostSpace.copy(target, 0, to, toIndex + done, length);
      }
    }
  }

  private static boolean isArray(Span span) {
    return span.isContiguous() && HostSpace.arrayOf(span) != null;
  }

  private static void convert(Span from, long fromIndex, Span to, long toIndex, int count) {
    Object source = requireNonNull(HostSpace.arrayOf(from));
    Object target = requireNonNull(HostSpace.arrayOf(to));
    int at = HostSpace.arrayIndex(from, fromIndex);
    int toAt = HostSpace.arrayIndex(to, toIndex);
    if (to.type() == ElementType.FLOAT) {
      Halves.toFloats(from.type(), (short[]) source, at, (float[]) target, toAt, count);
    } else {
      Halves.round(to.type(), (float[]) source, at, (short[]) target, toAt, count);
    }
  }
}
