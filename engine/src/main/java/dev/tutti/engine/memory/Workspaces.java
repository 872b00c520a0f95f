package dev.tutti.engine.memory;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rank's workspaces and scratch memory. Brings operands of different spaces together, and floats
 * and halves.
 */
@SuppressWarnings("ReferenceEquality") // Workspaces and memories are told apart by identity.
public final class Workspaces {
  /** Stands for a span that is not there. */
  public static final Span NO_SPAN = Span.zeros(ElementType.BYTE, 0);

  private static final int MOST_SPARES = 16;
  private static final long LEAST_SCRATCH_LENGTH = 8;
  private static final long STAGING_ITEMS = 1 << 17;

  private record Opened(MemorySpace space, Workspace workspace) {}

  private final List<Opened> opened = new ArrayList<>(1);
  private final List<Span> spares = new ArrayList<>(0);
  private @Nullable Opened recent;

  /** Lends at least {@code length} elements. */
  public Span borrow(MemorySpace space, ElementType type, long length) {
    int best = -1;
    for (int i = 0; i < spares.size(); i++) {
      Span spare = spares.get(i);
      if (spare.type() == type
          && spare.length() >= length
          && spaceOf(spare) == space
          && (best < 0 || spare.length() < spares.get(best).length())) {
        best = i;
      }
    }
    if (best >= 0) {
      return spares.remove(best);
    }
    // Rounding up by at most an eighth lets slowly growing calls reuse it.
    long unit = Math.max(LEAST_SCRATCH_LENGTH, Long.highestOneBit(length) / 8);
    return workspace(space).allocate(type, Math.ceilDiv(Math.max(1, length), unit) * unit);
  }

  public void giveBack(Span scratch) {
    spares.add(scratch);
    if (spares.size() > MOST_SPARES) {
      free(spares.removeFirst());
    }
  }

  public void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    if (spaceOf(from) != spaceOf(to) || from.type() != to.type()) {
      copyUnlike(from, fromIndex, to, toIndex, count);
    } else if (from.memory() != to.memory()
        || from.byteOffset(fromIndex) != to.byteOffset(toIndex)
        || from.runLength(fromIndex) < count
        || to.runLength(toIndex) < count) {
      workspaceOf(to).copy(from, fromIndex, to, toIndex, count);
    }
  }

  private void copyUnlike(Span from, long fromIndex, Span to, long toIndex, long count) {
    if (count == 0) {
      return; // A refused message copies nothing, between spans of any types.
    }
    if (spaceOf(from) == spaceOf(to)) {
      workspaceOf(to).convert(from, fromIndex, to, toIndex, count);
    } else {
      from.slice(fromIndex, count).convertTo(to.slice(toIndex, count));
    }
  }

  /** Repeats an item over a range. */
  public void fill(Span item, Span to, long index, long count) {
    copy(item, 0, to, index, Math.min(count, item.length()));
    for (long filled = item.length(); filled < count; filled *= 2) {
      copy(to, index, to, index + filled, Math.min(filled, count - filled));
    }
  }

  public void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    MemorySpace space = spaceOf(result);
    if (isIn(left, space, result.type()) && isIn(right, space, result.type())) {
      workspace(space).reduce(op, left, leftIndex, right, rightIndex, result, resultIndex, count);
    } else {
      reduceUnlike(op, left, leftIndex, right, rightIndex, result, resultIndex, count);
    }
  }

  /** Stages what is not in the result's space, or not of the type of the op's partial results. */
  private void reduceUnlike(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    MemorySpace space = spaceOf(result);
    ElementType type = op.partialType(result.type());
    long step = Math.min(count, STAGING_ITEMS * op.width());
    Span staged = borrow(space, type, 2 * step);
    Span first = isIn(left, space, type) ? left : staged;
    Span second = isIn(right, space, type) ? right : staged;
    Span target = isIn(result, space, type) ? result : staged;
    for (long done = 0; done < count; done += step) {
      long length = Math.min(step, count - done);
      long firstAt = first == staged ? 0 : leftIndex + done;
      long secondAt = second == staged ? step : rightIndex + done;
      long targetAt = target == staged ? 0 : resultIndex + done;
      if (first == staged) {
        copy(left, leftIndex + done, staged, firstAt, length);
      }
      if (second == staged) {
        copy(right, rightIndex + done, staged, secondAt, length);
      }
      workspace(space).reduce(op, first, firstAt, second, secondAt, target, targetAt, length);
      if (target == staged) {
        copy(staged, targetAt, result, resultIndex + done, length);
      }
    }
    giveBack(staged);
  }

  private static boolean isIn(Span span, MemorySpace space, ElementType type) {
    return spaceOf(span) == space && span.type() == type;
  }

  /** The workspace of two spans that must share a memory space. */
  public Workspace sharedBy(Span from, Span to) {
    if (spaceOf(from) != spaceOf(to)) {
      throw new IllegalArgumentException(from + " and " + to + " are in different memory spaces");
    }
    return workspaceOf(to);
  }

  /** Frees everything. Later use starts afresh. */
  public void release() {
    spares.forEach(this::free);
    spares.clear();
    opened.forEach(entry -> entry.workspace().close());
    opened.clear();
    recent = null;
  }

  /** Frees what belongs to one space. */
  public void release(MemorySpace space) {
    spares.stream().filter(spare -> spaceOf(spare) == space).forEach(this::free);
    spares.removeIf(spare -> spaceOf(spare) == space);
    opened.stream().filter(entry -> entry.space() == space).forEach(e -> e.workspace().close());
    opened.removeIf(entry -> entry.space() == space);
    recent = null;
  }

  private void free(Span scratch) {
    workspaceOf(scratch).free(scratch);
  }

  private Workspace workspaceOf(Span span) {
    return workspace(spaceOf(span));
  }

  private Workspace workspace(MemorySpace space) {
    if (recent == null || recent.space != space) {
      recent = findOrOpen(space);
    }
    return recent.workspace;
  }

  private Opened findOrOpen(MemorySpace space) {
    for (int i = 0; i < opened.size(); i++) {
      if (opened.get(i).space() == space) {
        return opened.get(i);
      }
    }
    opened.add(new Opened(space, space.openWorkspace()));
    return opened.getLast();
  }

  private static MemorySpace spaceOf(Span span) {
    return span.memory().space();
  }
}
