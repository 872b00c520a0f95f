package dev.tutti.toolkit.call;

import dev.tutti.Codec;
import dev.tutti.TuttiException.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;

/** Applies a codec where the bytes are not simply a message. */
public final class Values {
  private Values() {}

  public static <T> byte[] encode(Call call, Codec<T> codec, T value, String what) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      codec.write(call.present(value, what), new DataOutputStream(bytes));
    } catch (IOException e) {
      throw call.error(
          Kind.INVALID_ARGUMENT, "the codec cannot write " + what + ": " + e.getMessage(), e);
    }
    return bytes.toByteArray();
  }

  public static <T> T decode(Call call, Codec<T> codec, byte[] bytes, String what) {
    ByteArrayInputStream in = new ByteArrayInputStream(bytes);
    String problem;
    IOException cause = null;
    try {
      T value = codec.read(new DataInputStream(in));
      if (in.available() == 0) {
        return value;
      }
      problem = in.available() + " bytes were left unread";
    } catch (IOException e) {
      problem = e instanceof EOFException ? "they end before the value does" : e.getMessage();
      cause = e;
    }
    throw call.error(
        Kind.TYPE_MISMATCH,
        "the codec cannot read the %d bytes of %s: %s".formatted(bytes.length, what, problem),
        cause);
  }
}
