package dev.tutti.testing.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Hands on each whole line that is written to it. */
final class LineSplitter extends OutputStream {
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Consumer<String> lines;

  LineSplitter(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void write(int next) {
    if (next == '\n') {
      lines.accept(line.toString(UTF_8).stripTrailing());
      line.reset();
    } else {
      line.write(next);
    }
  }
}
