package dev.tutti.launcher;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges many pipes, line by line.
 *
 * <p>An unfinished line is written only if it is a prompt or too long to keep. Its pipe then has
 * the floor, and other processes' lines wait in memory until the line ends. Making those processes
 * wait instead could deadlock the job. Standard output and error share the floor, because they are
 * often one file.
 */
final class LineMerger {
  private static final Duration PROMPT_PAUSE = Duration.ofMillis(100);
  private static final long MAX_LIMIT_BYTES = 1 << 30;

  private final long limitBytes;
  private final List<LineBuffer> sources = new ArrayList<>();

  /** The pipes of the one process that may prompt. */
  private final List<LineBuffer> prompting = new ArrayList<>();

  private @Nullable LineBuffer floor;
  private boolean closed;

  /** A line is split only when more than {@code limitBytes} of others wait for its end. */
  LineMerger(long limitBytes) {
    this.limitBytes = Math.min(limitBytes, MAX_LIMIT_BYTES);
  }

  synchronized LineBuffer newSource(Destination destination, String label, boolean prompts) {
    LineBuffer source = new LineBuffer(destination, label);
    sources.add(source);
    if (prompts) {
      prompting.add(source);
    }
    return source;
  }

  synchronized void accept(LineBuffer source, byte[] bytes, int count) {
    if (closed) {
      return;
    }
    source.append(bytes, count);
    if (source.equals(floor)) {
      if (source.hasWholeLine()) {
        source.writeWholeLines();
        releaseFloor();
      } else {
        source.writeAll();
      }
    } else if (floor == null || (prompting.contains(floor) && prompting.contains(source))) {
      source.writeWholeLines();
    }
    if (waitingBytes() > limitBytes) {
      releaseFloor();
      if (waitingBytes() > limitBytes) {
        giveFloor(sources.stream().max(Comparator.comparingInt(LineBuffer::length)).orElseThrow());
      }
    }
  }

  synchronized void showPrompts() {
    for (LineBuffer source : prompting) {
      if (floor == null && source.length() > 0 && source.silentNanos() > PROMPT_PAUSE.toNanos()) {
        giveFloor(source);
      }
    }
  }

  /** The pipe has ended. A last line without a line break waits for {@link #close}. */
  synchronized void end(LineBuffer source) {
    prompting.remove(source);
    if (source.equals(floor)) {
      releaseFloor();
    }
  }

  synchronized void close() {
    releaseFloor();
    sources.forEach(LineBuffer::writeAll);
    closed = true;
  }

  private void giveFloor(LineBuffer source) {
    floor = source;
    source.writeAll();
  }

  private void releaseFloor() {
    if (floor != null) {
      floor.abandonLine();
      floor = null;
      sources.forEach(LineBuffer::writeWholeLines);
    }
  }

  private long waitingBytes() {
    long total = 0;
    for (LineBuffer source : sources) {
      total += source.length();
    }
    return total;
  }
}
