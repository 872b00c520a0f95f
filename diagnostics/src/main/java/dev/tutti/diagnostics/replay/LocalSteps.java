package dev.tutti.diagnostics.replay;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.spi.MemorySpace;
import dev.tutti.spi.Steps;
import dev.tutti.spi.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The steps of a replayed stage that need no other rank, and the scratch memory that they use. */
abstract class LocalSteps implements Steps {
  private final Function<MemorySpace, Workspace> workspaces;
  private final List<Span> scratch = new ArrayList<>();

  LocalSteps(Function<MemorySpace, Workspace> workspaces) {
    this.workspaces = workspaces;
  }

  /** Adds a step to be done in its turn. */
  abstract void add(Runnable step);

  /** The record has the order in which things completed. */
  @Override
  public final void fence() {}

  @Override
  public final void copy(Span from, long fromIndex, Span to, long toIndex, long count) {
    add(() -> from.slice(fromIndex, count).convertTo(to.slice(toIndex, count)));
  }

  @Override
  public final void fillWithIdentity(Op op, Span to, long index, long count) {
    add(() -> {
      Span item = op.identity(to.type());
      item.slice(0, Math.min(count, item.length())).copyTo(to.slice(index, count));
      for (long filled = item.length(); filled < count; filled *= 2) {
        long more = Math.min(filled, count - filled);
        to.slice(index, more).copyTo(to.slice(index + filled, more));
      }
    });
  }

  @Override
  public final void reduce(
      Op op,
      Span left,
      long leftIndex,
      Span right,
      long rightIndex,
      Span result,
      long resultIndex,
      long count) {
    add(() -> {
      Span first = beside(result, left.slice(leftIndex, count));
      Span second = beside(result, right.slice(rightIndex, count));
      workspace(result).reduce(op, first, 0, second, 0, result, resultIndex, count);
    });
  }

  @Override
  public final void gather(Span from, Span indices, Span to, long toIndex, int width) {
    add(() -> workspace(to).gather(from, onHost(indices), to, toIndex, width));
  }

  @Override
  public final void scatter(Span from, long fromIndex, Span indices, Span to, int width) {
    add(() -> workspace(to).scatter(from, fromIndex, onHost(indices), to, width));
  }

  @Override
  public final void scatterReduce(
      Op op, Span from, long fromIndex, Span indices, Span to, int width) {
    add(() -> workspace(to).scatterReduce(op, from, fromIndex, onHost(indices), to, width));
  }

  @Override
  public final Span scratch(MemorySpace space, ElementType type, long length) {
    scratch.add(workspaces.apply(space).allocate(type, Math.max(1, length)));
    return scratch.getLast();
  }

  final void freeScratch() {
    scratch.forEach(span -> workspace(span).free(span));
    scratch.clear();
  }

  /** The same elements in the memory space of another span. */
  @SuppressWarnings("ReferenceEquality") // Spaces are told apart by identity.
  private Span beside(Span other, Span span) {
    if (span.memory().space() == other.memory().space()) {
      return span;
    }
    Span copy = scratch(other.memory().space(), span.type(), span.length()).slice(0, span.length());
    span.copyTo(copy);
    return copy;
  }

  private static Span onHost(Span indices) {
    return indices.isOnHost() ? indices : indices.copy();
  }

  private Workspace workspace(Span span) {
    return workspaces.apply(span.memory().space());
  }
}
