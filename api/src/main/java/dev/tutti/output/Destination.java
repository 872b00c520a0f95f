package dev.tutti.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job's standard output or error. After an error it keeps that, and discards what follows. */
final class Destination {
  private final OutputStream stream;

  /** The source whose line is unfinished here. */
  private @Nullable LineBuffer midLine;

  private volatile @Nullable IOException error;

  Destination(OutputStream stream) {
    this.stream = new BufferedOutputStream(stream, 32 * 1024);
  }

  /** Adds the source's label to each line, and a line break only to part two sources' text. */
  void write(LineBuffer source, byte[] bytes) {
    if (error != null || bytes.length == 0) {
      return;
    }
    try {
      for (int start = 0, end = 0; start < bytes.length; start = end) {
        do {
          end++;
        } while (end < bytes.length && bytes[end - 1] != '\n');
        if (!source.equals(midLine)) {
          if (midLine != null) {
            stream.write('\n');
          }
          stream.write(source.label);
        }
        stream.write(bytes, start, end - start);
        midLine = bytes[end - 1] == '\n' ? null : source;
      }
      stream.flush();
    } catch (IOException e) {
      error = e;
    }
  }

  Optional<IOException> error() {
    return Optional.ofNullable(error);
  }
}
