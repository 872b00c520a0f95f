package dev.tutti.sharedmemory.copy;

import dev.tutti.engine.spi.Copier;
import org.jspecify.annotations.Nullable;

/**
 * Writes results that no cache would hold straight to main memory, which saves reading the lines
 * that they replace.
 */
public final class ResultCopiers {
  private static final long LEAST_BYTES = 16 << 20;

  private final NonTemporalPolicy policy = NonTemporalPolicy.ofThisProcess();
  private long seenBytes;

  /** The copier for the next result, or null if it should go through the cache. */
  public @Nullable Copier next(long bytes) {
    boolean isLarge = bytes >= LEAST_BYTES;
    seenBytes += isLarge ? bytes : 0;
    boolean isWanted =
        switch (policy) {
          case AUTO -> isLarge && seenBytes > NonTemporalPolicy.WORTHWHILE_BYTES;
          case ALWAYS -> true;
          case NEVER -> false;
        };
    return isWanted && NonTemporalCopy.isAvailable() ? NonTemporalCopy::copy : null;
  }
}
