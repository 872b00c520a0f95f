package dev.tutti.codec;

import dev.tutti.codec.FormatException.Reason;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** What codecs read one message from. It allocates only for bytes that are really there. */
public final class MessageInput extends DataInputStream {
  final Nesting nesting = new Nesting(Reason.FAILED);
  private List<String> labels = new ArrayList<>();

  public MessageInput(byte[] bytes, int offset, int length) {
    super(new ArraySource(bytes, offset, length));
  }

  private MessageInput(DataInput foreign) {
    super(new ForeignSource(foreign));
  }

  /** Reads what {@link MessageOutput#writeWhole} wrote, and no byte more. */
  public static <T> T readWhole(Format<T> format, DataInput source) throws IOException {
    MessageInput message = source instanceof MessageInput own ? own : new MessageInput(source);
    List<String> outerLabels = message.labels;
    int outerDepth = message.nesting.depth;
    message.labels = new ArrayList<>();
    try {
      return format.read(message);
    } catch (StackOverflowError _) {
      throw message.nesting.stackOverflow();
    } finally {
      message.labels = outerLabels;
      message.nesting.depth = outerDepth;
    }
  }

  String readLabel() throws IOException {
    int first = readUnsignedByte();
    if (first == MessageOutput.NEW_LABEL) {
      labels.add(readUTF());
      return labels.getLast();
    }
    int number = first == MessageOutput.WIDE_LABEL ? readInt() : first;
    if (number < 0 || number >= labels.size()) {
      throw FormatException.damaged(
          "the bytes refer to record or constant number %d, but have described only %d"
              .formatted(number, labels.size()));
    }
    return labels.get(number);
  }

  /** Unlike {@link #readBoolean}, this notices most damage. */
  boolean readFlag() throws IOException {
    int flag = readUnsignedByte();
    if (flag > 1) {
      throw FormatException.damaged("a byte that must be 0 or 1 is " + flag);
    }
    return flag == 1;
  }

  /** Reads the length of something whose elements each take at least so many bytes. */
  int readLength(String what, long elementBytes) throws IOException {
    int length = readInt();
    if (length < 0) {
      throw FormatException.damaged(what + "'s length is " + length + ", which is below 0");
    }
    int left = in instanceof ArraySource source ? source.available() : Integer.MAX_VALUE;
    if (length * elementBytes > left) {
      throw FormatException.damaged(
          "%s's length is %d, but at most %d bytes are left".formatted(what, length, left));
    }
    return length;
  }

  /** The next bytes, whose count {@link #readLength} has checked. */
  MemorySegment readBytes(int count) throws IOException {
    if (in instanceof ArraySource source) {
      return source.view(count);
    }
    byte[] bytes = readNBytes(count); // This grows its array only as bytes come.
    if (bytes.length < count) {
      throw new EOFException();
    }
    return MemorySegment.ofArray(bytes);
  }

  /** One thread reads a message, so the frequent methods do without the JDK's lock. */
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  private static final class ArraySource extends ByteArrayInputStream {
    ArraySource(byte[] bytes, int offset, int length) {
      super(bytes, offset, length);
    }

    @Override
    public int read() {
      return pos < count ? Byte.toUnsignedInt(buf[pos++]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      if (pos >= count) {
        return -1;
      }
      int taken = Math.min(length, count - pos);
      System.arraycopy(buf, pos, target, offset, taken);
      pos += taken;
      return taken;
    }

    @Override
    public int available() {
      return count - pos;
    }

    MemorySegment view(int length) {
      MemorySegment view = MemorySegment.ofArray(buf).asSlice(pos, length);
      pos += length;
      return view;
    }
  }

  /** An input of the user's, whose length is unknown. At its end it throws. */
  private static final class ForeignSource extends InputStream {
    private final DataInput source;

    ForeignSource(DataInput source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      return source.readUnsignedByte();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      source.readFully(target, offset, length);
      return length;
    }
  }
}
