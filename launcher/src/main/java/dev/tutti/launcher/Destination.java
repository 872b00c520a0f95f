package dev.tutti.launcher;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job's standard output or error. After an error it keeps that, and discards what follows. */
final class Destination {
  private static final byte[] LINE_BREAK = {'\n'};

  private final OutputStream stream;
  private boolean midLine;
  private volatile @Nullable IOException error;

  Destination(OutputStream stream) {
    this.stream = new BufferedOutputStream(stream, 32 * 1024);
  }

  void write(byte[] bytes, int offset, int length) {
    if (length > 0 && error == null) {
      try {
        stream.write(bytes, offset, length);
        midLine = bytes[offset + length - 1] != '\n';
      } catch (IOException e) {
        error = e;
      }
    }
  }

  /** Makes sure that the next byte starts a line. */
  void endLine() {
    if (midLine) {
      write(LINE_BREAK, 0, 1);
    }
  }

  void flush() {
    if (error == null) {
      try {
        stream.flush();
      } catch (IOException e) {
        error = e;
      }
    }
  }

  Optional<IOException> error() {
    return Optional.ofNullable(error);
  }
}
