package dev.tutti.diagnostics.journal;

import static dev.tutti.diagnostics.journal.FileLayout.HEAD_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.MAGIC_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.MOST_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.PREAMBLE_BYTES;
import static dev.tutti.diagnostics.journal.FileLayout.WORD;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.diagnostics.journal.JournalException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads records frame by frame. No byte is used before its checksum, and no length is trusted. */
final class FrameInput {
  /** The version of the file's format. */
  final long version;

  private final InputStream in;
  private final String name;
  private final long writtenBytes;
  private final byte[] buffer = new byte[HEAD_BYTES + MOST_BYTES + WORD];
  private final ByteBuffer frame = FileLayout.words(buffer);
  private long position;
  private long frameStart;
  private int next;
  private int end;
  private boolean isLast = true;

  /** The file is known to have had {@code writtenBytes} at least. */
  FrameInput(InputStream in, String name, long writtenBytes) {
    this.in = in;
    this.name = name;
    this.writtenBytes = writtenBytes;
    int count = read(0, PREAMBLE_BYTES);
    int shown = Math.min(count, MAGIC_BYTES);
    if (!Arrays.equals(buffer, 0, shown, FileLayout.magic(), 0, shown)) {
      throw new JournalException(
          Kind.FOREIGN, name + " is not a Tutti journal, or its first bytes are corrupted");
    }
    if (count < PREAMBLE_BYTES) {
      throw endedEarly();
    }
    verify(0, MAGIC_BYTES + WORD);
    version = Integer.toUnsignedLong(frame.getInt(MAGIC_BYTES));
    if (version > FileLayout.VERSION) {
      throw new JournalException(
          Kind.NEWER,
          "%s has format version %d, but this release reads up to version %d; use a newer Tutti"
              .formatted(name, version, FileLayout.VERSION));
    }
    if (version == 0) {
      throw corrupted("there is no format version 0");
    }
  }

  /** Skips what is left of a record, and says whether another follows. */
  boolean startRecord() {
    skipRecord();
    return nextFrame();
  }

  void skipRecord() {
    while (!isLast) {
      continueRecord();
    }
    next = end;
  }

  void endRecord() {
    if (next < end || !isLast) {
      throw corrupted("a record is longer than its contents");
    }
  }

  long number() {
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      refill();
      byte part = frame.get(next++);
      bits |= (part & 0x7fL) << shift;
      if (part >= 0) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
    throw corrupted("a number has more than 64 bits");
  }

  long number(String what, long least, long most) {
    long value = number();
    if (value < least || value > most) {
      throw corrupted("%s is %d, outside %d..%d".formatted(what, value, least, most));
    }
    return value;
  }

  int integer(String what) {
    return (int) number(what, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  /** The list grows with what the file really holds. */
  List<Long> numbers() {
    List<Long> values = new ArrayList<>();
    for (long left = number("a list's length", 0, Integer.MAX_VALUE); left > 0; left--) {
      values.add(number());
    }
    return values;
  }

  String text() {
    byte[] bytes = new byte[(int) number("a text's length", 0, FileLayout.MOST_TEXT_BYTES)];
    bytes(bytes, bytes.length);
    return new String(bytes, UTF_8);
  }

  void bytes(byte[] into, int count) {
    for (int done = 0; done < count; ) {
      refill();
      int part = Math.min(count - done, end - next);
      frame.get(next, into, done, part);
      next += part;
      done += part;
    }
  }

  JournalException corrupted(String problem) {
    return new JournalException(
        Kind.CORRUPTED, "%s is corrupted at byte %d: %s".formatted(name, frameStart, problem));
  }

  JournalException endedEarly() {
    if (position < writtenBytes) {
      return new JournalException(
          Kind.TRUNCATED,
          "%s is truncated: it has %d bytes, but had %d when its job ended"
              .formatted(name, position, writtenBytes));
    }
    return new JournalException(
        Kind.UNFINISHED,
        "%s ends within a record, after %d bytes: its writer was cut off, or it is truncated"
            .formatted(name, position));
  }

  private void refill() {
    if (next == end) {
      if (isLast) {
        throw corrupted("a record is shorter than its contents");
      }
      continueRecord();
    }
  }

  private void continueRecord() {
    if (!nextFrame()) {
      throw endedEarly();
    }
  }

  private boolean nextFrame() {
    frameStart = position;
    int count = read(0, HEAD_BYTES);
    if (count == 0 && position >= writtenBytes) {
      return false;
    }
    if (count < HEAD_BYTES) {
      throw endedEarly();
    }
    verify(0, WORD);
    int length = frame.getInt(0) & ~FileLayout.LAST;
    if (length < 1 || length > MOST_BYTES) {
      throw corrupted("a frame's length is %d, outside 1..%d".formatted(length, MOST_BYTES));
    }
    if (read(HEAD_BYTES, length + WORD) < length + WORD) {
      throw endedEarly();
    }
    verify(HEAD_BYTES, length);
    isLast = (frame.getInt(0) & FileLayout.LAST) != 0;
    next = HEAD_BYTES;
    end = HEAD_BYTES + length;
    return true;
  }

  private void verify(int from, int length) {
    if (frame.getInt(from + length) != FileLayout.checksum(frameStart, frame, from, length)) {
      throw corrupted("a checksum is wrong");
    }
  }

  private int read(int offset, int bytes) {
    try {
      int count = in.readNBytes(buffer, offset, bytes);
      position += count;
      return count;
    } catch (IOException e) {
      throw new JournalException("cannot read " + name, e);
    }
  }
}
