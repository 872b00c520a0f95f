package dev.tutti.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;

/** One stream of one rank, and the part of its unfinished line that has not been passed on. */
final class LineBuffer {
  final int rank;
  final Destination destination;
  final byte[] label;

  private ByteArrayOutputStream held = new ByteArrayOutputStream();
  private long heldSince;
  private boolean isRedrawn;
  private boolean hasEnded;

  LineBuffer(int rank, Destination destination, String label) {
    this.rank = rank;
    this.destination = destination;
    this.label = label.getBytes(US_ASCII);
  }

  /** Returns the lines that these bytes complete, and holds the rest. */
  byte[] append(byte[] bytes, int from, int to) {
    int rest = to;
    boolean hasReturn = false;
    for (; rest > from && bytes[rest - 1] != '\n'; rest--) {
      hasReturn |= bytes[rest - 1] == '\r';
    }
    byte[] lines = {};
    if (rest > from) {
      held.write(bytes, from, rest - from);
      lines = take();
      isRedrawn = false;
    }
    if (held.size() == 0) {
      heldSince = System.nanoTime();
    }
    held.write(bytes, rest, to - rest);
    isRedrawn |= hasReturn;
    return lines;
  }

  /** Gives up what is held. */
  byte[] take() {
    byte[] bytes = held.toByteArray();
    held = new ByteArrayOutputStream();
    return bytes;
  }

  int length() {
    return held.size();
  }

  long heldNanos() {
    return System.nanoTime() - heldSince;
  }

  void end() {
    hasEnded = true;
  }

  /** Whether a user may be waiting to see the unfinished line. */
  boolean isAwaited() {
    return !hasEnded && (rank <= 0 || isRedrawn);
  }

  /** Whether the unfinished line has a carriage return, as a progress bar does. */
  boolean isRedrawn() {
    return isRedrawn;
  }
}
