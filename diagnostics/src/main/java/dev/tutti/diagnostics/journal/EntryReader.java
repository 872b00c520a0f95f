package dev.tutti.diagnostics.journal;

import dev.tutti.ElementType;
import dev.tutti.Span;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file of a journal in bounded memory. Data is not held, but streamed after its entry, so
 * a record is known to be whole only when that is done. Any method may throw {@link
 * JournalException}.
 */
public final class EntryReader implements AutoCloseable {
  private final InputStream file;
  private final String name;
  private final FrameInput in;
  private final Elements elements = new Elements();
  private final byte[] recorded = new byte[elements.bytes.length];
  private @Nullable ElementType type;
  private long length;

  /** Reads a file that is known to have had {@code writtenBytes} at least. */
  public EntryReader(InputStream file, String name, long writtenBytes) {
    this.file = file;
    this.name = name;
    this.in = new FrameInput(file, name, writtenBytes);
  }

  /** The next record, unless the file ends. */
  public Optional<Entry> next() {
    if (!in.startRecord()) {
      return Optional.empty();
    }
    Entry entry = Entries.read(in);
    type = Elements.readType(in);
    length =
        in.number(
            "the data's length",
            0,
            type == null ? 0 : Long.MAX_VALUE / Math.max(Long.BYTES, type.bytes()));
    if (length == 0) {
      in.endRecord();
    }
    return Optional.of(entry);
  }

  /** The first record, which every file has. */
  Entry first() {
    return next().orElseThrow(in::endedEarly);
  }

  /** The format of the file, once a record has been read. */
  public long version() {
    return in.version;
  }

  /** The type and length of the record's data. */
  public Shape data() {
    return new Shape(type, List.of(length));
  }

  /** Passes over the record's data, and returns its size in bytes. */
  public long skipData() {
    in.skipRecord();
    return type == null ? 0 : length * type.bytes();
  }

  /** Whether {@link #fill} can put the record's data into these spans. */
  public boolean fitsIn(List<Span> spans) {
    return length == 0 || (length <= total(spans) && spans.getFirst().type() == type);
  }

  /** Puts the record's data into the spans, one after the other, as far as it goes. */
  public void fill(List<Span> spans) {
    long left = length;
    for (Span span : spans) {
      for (long done = 0; done < span.length() && left > 0; ) {
        Span piece = Elements.piece(span, done, left);
        in.bytes(elements.bytes, (int) piece.byteSize());
        elements.unpack(piece);
        done += piece.length();
        left -= piece.length();
      }
    }
    in.endRecord();
  }

  /** Says where the spans first differ from the record's data. Any NaN counts as one value. */
  public Optional<String> compare(List<Span> spans) {
    if (length != total(spans) || !fitsIn(spans)) {
      Shape now =
          new Shape(spans.isEmpty() ? null : spans.getFirst().type(), List.of(total(spans)));
      return Optional.of("the data sent is " + now + ", but was " + data());
    }
    long before = 0;
    for (Span span : spans) {
      for (long done = 0; done < span.length(); ) {
        Span piece = Elements.piece(span, done, Long.MAX_VALUE);
        Optional<String> difference = compare(piece, before + done);
        if (difference.isPresent()) {
          return difference;
        }
        done += piece.length();
      }
      before += span.length();
    }
    in.endRecord();
    return Optional.empty();
  }

  /** The error for a record that is sound, but makes no sense where it stands. */
  public JournalException misplaced(Entry entry) {
    return in.corrupted(
        "a record does not fit those before it: " + entry.getClass().getSimpleName());
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new JournalException("cannot close " + name, e);
    }
  }

  private Optional<String> compare(Span piece, long firstIndex) {
    int bytes = (int) piece.byteSize();
    in.bytes(recorded, bytes);
    elements.pack(piece);
    if (Arrays.equals(recorded, 0, bytes, elements.bytes, 0, bytes)) {
      return Optional.empty();
    }
    for (int i = 0; i < piece.length(); i++) {
      Object now = Elements.element(elements.bytes, piece.type(), i);
      Object then = Elements.element(recorded, piece.type(), i);
      if (!now.equals(then)) {
        return Optional.of(
            "element %d of the data sent is %s, but was %s".formatted(firstIndex + i, now, then));
      }
    }
    return Optional.empty();
  }

  private static long total(List<Span> spans) {
    return spans.stream().mapToLong(Span::length).sum();
  }
}
