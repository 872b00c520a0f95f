package dev.tutti.simulator.log;

import dev.tutti.Region;
import dev.tutti.simulator.outcome.SourceLines;
import dev.tutti.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The regions that the ranks of a traced run have named. Any thread may begin or end one. */
public final class RegionLog {
  private record Begun(
      int rank, String name, String sourceLine, long startNanos, AtomicLong endNanos) {}

  private static final long OPEN = -1;

  private final List<Begun> all = new ArrayList<>();
  private boolean isTruncated;

  public synchronized Region begin(int rank, String name, LongSupplier clock) {
    AtomicLong end = new AtomicLong(OPEN);
    isTruncated |= all.size() == EventLog.MOST_ENTRIES;
    if (!isTruncated) {
      all.add(new Begun(rank, name, SourceLines.ofCaller(), clock.getAsLong(), end));
    }
    return () -> end.compareAndSet(OPEN, clock.getAsLong());
  }

  synchronized boolean isTruncated() {
    return isTruncated;
  }

  synchronized List<Trace.Region> toList(long endOfRun) {
    return all.stream()
        .map(each ->
            new Trace.Region(
                each.rank,
                each.name,
                each.sourceLine,
                each.startNanos,
                each.endNanos.get() == OPEN ? endOfRun : each.endNanos.get()))
        .toList();
  }
}
