package dev.tutti.mpi.launch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Holds back an unfinished line, and starts each line with a label. */
final class WholeLines extends OutputStream {
  private static final int LONGEST_LINE_BYTES = 16 << 20;

  /** Takes one or more lines in one go. */
  interface Sink {
    void write(byte[] lines) throws IOException;
  }

  private final Sink sink;
  private final byte[] label;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private boolean midLine;

  WholeLines(Sink sink, byte[] label) {
    this.sink = sink;
    this.label = label;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    int start = offset;
    for (int at = offset; at < offset + length; at++) {
      if (bytes[at] == '\n') {
        hold(bytes, start, at + 1);
        midLine = false;
        start = at + 1;
      }
    }
    if (start > offset || held.size() > LONGEST_LINE_BYTES) {
      release();
    }
    hold(bytes, start, offset + length);
  }

  /** Passes on a last line that has no end. */
  synchronized void endLine() {
    try {
      if (midLine) {
        write('\n');
      }
    } catch (IOException readerGone) {
      // There is nowhere left to say so.
    }
  }

  @Override
  public void close() {
    endLine();
  }

  private void hold(byte[] bytes, int from, int to) {
    if (from < to) {
      if (!midLine) {
        held.writeBytes(label);
      }
      held.write(bytes, from, to - from);
      midLine = true;
    }
  }

  private void release() throws IOException {
    byte[] lines = held.toByteArray();
    held.reset();
    sink.write(lines);
  }
}
