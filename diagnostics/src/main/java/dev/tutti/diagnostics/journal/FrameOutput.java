package dev.tutti.diagnostics.journal;

import static dev.tutti.diagnostics.journal.FileLayout.HEAD_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.MOST_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.WORD;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Cuts records of any length into frames. */
final class FrameOutput {
  // A char takes at most three bytes.
  private static final int MOST_TEXT_CHARS = FileLayout.MOST_TEXT_BYTES / 4;

  private final OutputStream out;
  private final byte[] buffer = new byte[HEAD_BYTES + MOST_BYTES + WORD];
  private final ByteBuffer frame = FileLayout.words(buffer);
  private long position;
  private int length;

  FrameOutput(OutputStream out) throws IOException {
    this.out = out;
    frame.put(FileLayout.magic()).putInt(FileLayout.VERSION);
    frame.putInt(FileLayout.checksum(0, frame, 0, frame.position()));
    write(FileLayout.PREAMBLE_BYTES);
  }

  /** What a text is once it has been written and read. */
  static String stored(String text) {
    String start = text.substring(0, Math.min(text.length(), MOST_TEXT_CHARS));
    return new String(start.getBytes(UTF_8), UTF_8);
  }

  /** Zigzag, then seven bits a byte from the lowest. */
  void number(long value) throws IOException {
    long bits = (value << 1) ^ (value >> 63);
    for (; (bits >>> 7) != 0; bits >>>= 7) {
      put((byte) (bits | 0x80));
    }
    put((byte) bits);
  }

  void numbers(List<Long> values) throws IOException {
    number(values.size());
    for (long value : values) {
      number(value);
    }
  }

  void text(String text) throws IOException {
    byte[] bytes = stored(text).getBytes(UTF_8);
    number(bytes.length);
    bytes(bytes, bytes.length);
  }

  void bytes(byte[] bytes, int count) throws IOException {
    for (int done = 0; done < count; ) {
      makeRoom();
      int part = Math.min(count - done, MOST_BYTES - length);
      frame.put(HEAD_BYTES + length, bytes, done, part);
      length += part;
      done += part;
    }
  }

  void endRecord() throws IOException {
    endFrame(FileLayout.LAST);
  }

  private void put(byte value) throws IOException {
    makeRoom();
    frame.put(HEAD_BYTES + length++, value);
  }

  private void makeRoom() throws IOException {
    if (length == MOST_BYTES) {
      endFrame(0);
    }
  }

  private void endFrame(int flag) throws IOException {
    frame.putInt(0, length | flag);
    frame.putInt(WORD, FileLayout.checksum(position, frame, 0, WORD));
    frame.putInt(HEAD_BYTES + length, FileLayout.checksum(position, frame, HEAD_BYTES, length));
    write(HEAD_BYTES + length + WORD);
    length = 0;
  }

  private void write(int bytes) throws IOException {
    out.write(buffer, 0, bytes);
    position += bytes;
  }
}
