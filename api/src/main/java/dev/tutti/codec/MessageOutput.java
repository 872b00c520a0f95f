package dev.tutti.codec;

import dev.tutti.codec.FormatException.Reason;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What codecs write one message to. */
public final class MessageOutput extends DataOutputStream {
  /** In place of a label's number: its text follows, and it gets the next number. */
  static final int NEW_LABEL = 255;

  /** In place of a label's number: the number follows as an int. */
  static final int WIDE_LABEL = 254;

  final Nesting nesting;

  /** Whether the bytes are only compared, and never read. */
  final boolean isSortKey;

  private final OutputBuffer buffer;
  private Map<String, Integer> labels = new HashMap<>();

  public MessageOutput() {
    this(new OutputBuffer(), new Nesting(Reason.BAD_VALUE), /* isSortKey= */ false);
  }

  private MessageOutput(OutputBuffer buffer, Nesting nesting, boolean isSortKey) {
    super(buffer);
    this.buffer = buffer;
    this.nesting = nesting;
    this.isSortKey = isSortKey;
  }

  /** Writes bytes that can be read on their own, and are the same for any kind of output. */
  public static <T> void writeWhole(Format<T> format, T value, DataOutput target)
      throws IOException {
    if (target instanceof MessageOutput message) {
      message.writeWithOwnLabels(format, value);
    } else {
      MessageOutput message = new MessageOutput();
      message.writeWithOwnLabels(format, value);
      target.write(message.array(), 0, message.length());
    }
  }

  /** The message is at the start of this array. */
  public byte[] array() {
    return buffer.array();
  }

  public int length() {
    return buffer.size();
  }

  /** Writes a text the first time, and only its number afterwards. */
  void writeLabel(String text) throws IOException {
    Integer number = labels.get(text);
    if (number == null) {
      labels.put(text, labels.size());
      writeByte(NEW_LABEL);
      writeUTF(text);
    } else if (number < WIDE_LABEL) {
      writeByte(number);
    } else {
      writeByte(WIDE_LABEL);
      writeInt(number);
    }
  }

  void writeArray(Object array, int length, ValueLayout element) throws IOException {
    buffer.writeArray(array, length, element);
  }

  /** Bytes by which to sort a value. They do not depend on what has been written here. */
  <T> byte[] sortKey(Format<T> format, T value) throws IOException {
    MessageOutput key = new MessageOutput(new OutputBuffer(), nesting, /* isSortKey= */ true);
    key.writeWithOwnLabels(format, value);
    return Arrays.copyOf(key.array(), key.length());
  }

  private <T> void writeWithOwnLabels(Format<T> format, T value) throws IOException {
    Map<String, Integer> outerLabels = labels;
    int outerDepth = nesting.depth;
    labels = new HashMap<>();
    try {
      format.write(FormatException.present(value, "the value"), this);
      // A hand-written caller may change its arrays once this returns.
      buffer.insertArrays();
    } catch (StackOverflowError _) {
      throw nesting.stackOverflow();
    } finally {
      labels = outerLabels;
      nesting.depth = outerDepth;
    }
  }
}
