package dev.tutti.gpu.staging;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import java.util.ArrayList;
import java.util.List;

/**
 * Where elements lie, as a kernel is told. A complex number counts as its two parts, so that
 * staging may cut between them.
 *
 * @param address that of the first element
 * @param levels as {@link Span#strideLevels} has them; none if the elements are adjacent
 */
public record View(long address, int elementBytes, List<Level> levels) {
  /** As in {@code kernels.cu}. */
  public static final int MOST_LEVELS = 8;

  public static final int LEVEL_WORDS = 3;

  /**
   * Blocks with gaps between them, counted in the elements of the next level.
   *
   * @param phase the first element's place in its block
   */
  public record Level(long phase, long block, long gap) {}

  /** Adjacent elements. */
  public static View at(long address, int elementBytes) {
    return new View(address, elementBytes, List.of());
  }

  /** A range of a span. */
  public static View of(Span span, long index, long count) {
    Span parts = span.slice(index, count).parts();
    long address = span.memory().address() + span.byteOffset(index);
    long[] levels = parts.runLength(0) >= parts.length() ? new long[0] : parts.strideLevels(0);
    if (levels.length > MOST_LEVELS * LEVEL_WORDS) {
      throw new TuttiException(
          TuttiException.Kind.INVALID_ARGUMENT,
          "%s has %d levels of strides, but a device takes at most %d"
              .formatted(span, levels.length / LEVEL_WORDS, MOST_LEVELS));
    }
    return of(address, parts.type().bytes(), levels);
  }

  /** From the words of {@link #levelWords}. */
  public static View of(long address, int elementBytes, long[] words) {
    List<Level> levels = new ArrayList<>();
    for (int at = 0; at < words.length; at += LEVEL_WORDS) {
      levels.add(new Level(words[at], words[at + 1], words[at + 2]));
    }
    return new View(address, elementBytes, levels);
  }

  /** The phase, block and gap of each level. */
  public long[] levelWords() {
    long[] words = new long[levels.size() * LEVEL_WORDS];
    int at = 0;
    for (Level level : levels) {
      words[at++] = level.phase;
      words[at++] = level.block;
      words[at++] = level.gap;
    }
    return words;
  }

  /** Whether there are no gaps. */
  public boolean isContiguous() {
    return levels.isEmpty();
  }

  /** The view without so many bytes of its first elements. */
  public View skip(long bytes) {
    long skipped = bytes / elementBytes;
    List<Level> rest = new ArrayList<>();
    for (Level level : levels) {
      long position = level.phase + skipped;
      skipped += position / level.block * level.gap;
      rest.add(new Level(position % level.block, level.block, level.gap));
    }
    return new View(address + skipped * elementBytes, elementBytes, rest);
  }
}
