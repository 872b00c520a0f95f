package dev.tutti;

import dev.tutti.TuttiException.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Applies a codec for one call, and names that call in errors. */
record Encoding<T>(Codec<T> codec, String call, int rank) {
  Encoding {
    Arguments.present(codec, "the codec", call, rank);
  }

  Span encode(T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      codec.write(Arguments.present(value, "value", call, rank), new DataOutputStream(bytes));
    } catch (IOException e) {
      throw Arguments.error(Kind.RANK_FAILED, call, rank, "the codec cannot write the value", e);
    }
    return Span.of(bytes.toByteArray());
  }

  T decode(Span data, int source) {
    if (data.type() != ElementType.BYTE) {
      String problem = "rank %d sent %s, not an encoded value".formatted(source, data);
      throw Arguments.error(Kind.TYPE_MISMATCH, call, rank, problem, null);
    }
    ByteArrayInputStream bytes = new ByteArrayInputStream(data.toByteArray());
    try {
      T value = codec.read(new DataInputStream(bytes));
      if (bytes.available() > 0) {
        throw new IOException(bytes.available() + " bytes were left unread");
      }
      return value;
    } catch (IOException e) {
      String problem =
          "the codec cannot read the %d bytes from rank %d: %s".formatted(data.length(), source, e);
      throw Arguments.error(Kind.RANK_FAILED, call, rank, problem, e);
    }
  }

  List<T> decodeAll(Blocks blocks) {
    return IntStream.range(0, blocks.size())
        .mapToObj(source -> decode(blocks.block(source), source))
        .toList();
  }

  // Chars rather than UTF-8, which has no form for half a surrogate pair.
  static void writeString(String text, DataOutput out) throws IOException {
    out.writeInt(text.length());
    out.writeChars(text);
  }

  static String readString(DataInput in) throws IOException {
    int length = in.readInt();
    if (length < 0) {
      throw new IOException("a string's length is " + length + ", which is below 0");
    }
    StringBuilder text = new StringBuilder();
    for (int left = length; left > 0; left--) {
      text.append(in.readChar());
    }
    return text.toString();
  }
}
