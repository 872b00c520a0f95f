package dev.tutti.testing.junit;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;

/** Passes a job's error output on, and keeps the end, where the launcher says what went wrong. */
final class ErrorTail extends OutputStream {
  private static final int KEPT_BYTES = 16 * 1024;

  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    System.err.write(bytes, offset, length);
    tail.write(bytes, offset, length);
    if (tail.size() > 2 * KEPT_BYTES) {
      byte[] all = tail.toByteArray();
      tail.reset();
      tail.write(all, all.length - KEPT_BYTES, KEPT_BYTES);
    }
  }

  @Override
  public void flush() {
    System.err.flush();
  }

  synchronized String text() {
    return tail.toString(Charset.forName(System.getProperty("native.encoding"))).strip();
  }
}
