package dev.tutti.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;

/** What one pipe has delivered and its destination has not yet been given. */
final class LineBuffer {
  private static final int INITIAL_BYTES = 1024;
  private static final int MAX_IDLE_BYTES = 128 * 1024;

  private final Destination destination;
  private final byte[] label;
  private byte[] bytes = new byte[INITIAL_BYTES];
  private int length;

  /** How many of the bytes are whole lines. */
  private int wholeLength;

  private boolean midLine;
  private long lastArrival;

  LineBuffer(Destination destination, String label) {
    this.destination = destination;
    this.label = label.getBytes(US_ASCII);
  }

  void append(byte[] arrived, int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, bytes.length + bytes.length / 2));
    }
    System.arraycopy(arrived, 0, bytes, length, count);
    for (int end = count; end > 0; end--) {
      if (arrived[end - 1] == '\n') {
        wholeLength = length + end;
        break;
      }
    }
    length += count;
    lastArrival = System.nanoTime();
  }

  int length() {
    return length;
  }

  boolean hasWholeLine() {
    return wholeLength > 0;
  }

  long silentNanos() {
    return System.nanoTime() - lastArrival;
  }

  /** Treats the rest of a line that was partly written as a new line. */
  void abandonLine() {
    midLine = false;
  }

  void writeWholeLines() {
    write(wholeLength);
  }

  void writeAll() {
    write(length);
  }

  private void write(int count) {
    if (count == 0) {
      return;
    }
    for (int start = 0, end = 0; start < count; start = end) {
      do {
        end++;
      } while (end < count && bytes[end - 1] != '\n');
      if (!midLine) {
        destination.endLine();
        destination.write(label, 0, label.length);
      }
      destination.write(bytes, start, end - start);
      midLine = bytes[end - 1] != '\n';
    }
    destination.flush();
    length -= count;
    wholeLength = 0;
    System.arraycopy(bytes, count, bytes, 0, length);
    if (bytes.length > MAX_IDLE_BYTES) {
      bytes = Arrays.copyOf(bytes, Math.max(length, INITIAL_BYTES));
    }
  }
}
