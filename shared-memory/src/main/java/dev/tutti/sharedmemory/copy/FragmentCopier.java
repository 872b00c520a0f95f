package dev.tutti.sharedmemory.copy;

import dev.tutti.copy.Segments;
import dev.tutti.engine.spi.Copier;
import java.lang.foreign.MemorySegment;

/** Copies one channel's fragments in the way that its {@link CopyMethodTrial} has found faster. */
public final class FragmentCopier implements Copier {
  // The fence after a shorter copy takes most of the gain.
  private static final long LEAST_BYTES = 8 << 10;

  private final CopyMethodTrial contest = new CopyMethodTrial();

  private FragmentCopier() {}

  /** A copier for one channel. */
  public static Copier create() {
    return switch (NonTemporalPolicy.ofThisProcess()) {
      case AUTO -> new FragmentCopier();
      case ALWAYS -> NonTemporalCopy::copy;
      case NEVER -> Segments::copy;
    };
  }

  @Override
  public void copy(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    if (bytes < LEAST_BYTES) {
      Segments.copy(from, fromOffset, to, toOffset, bytes);
      return;
    }
    boolean isTimed = contest.isTimed();
    long start = isTimed ? System.nanoTime() : 0;
    if (contest.isNonTemporal()) {
      NonTemporalCopy.copy(from, fromOffset, to, toOffset, bytes);
    } else {
      Segments.copy(from, fromOffset, to, toOffset, bytes);
    }
    contest.copied(bytes, isTimed ? System.nanoTime() - start : 0);
  }
}
