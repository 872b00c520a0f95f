package dev.tutti.toolkit.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tutti.ElementType;
import dev.tutti.toolkit.call.Shapes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a NumPy file.
 *
 * <pre>
 * \x93NUMPY | major | minor | length: 2 bytes in version 1, else 4 | a Python dict, padded
 * {'descr': '&lt;f8', 'fortran_order': False, 'shape': (4, 6), }
 * </pre>
 */
public final class NpyHeader {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int VERSION_END = MAGIC.length() + 2;
  private static final int MOST_BYTES = 1 << 20;

  // NumPy leaves room for the first extent to grow, and aligns the data. Doing so too gives its
  // bytes.
  private static final int EXTENT_DIGITS = 21;
  private static final int ALIGNMENT = 64;

  private static final Pattern DESCR = entry("descr", "(?:['\"]([<>|=]?)([^'\"]*)['\"]|\\[)");
  private static final Pattern ORDER = entry("fortran_order", "(True|False)");
  private static final Pattern SHAPE = entry("shape", "\\(([\\d\\sL,]*)\\)");

  private NpyHeader() {}

  /** A header of version 1, for little-endian elements with the last axis fastest. */
  public static byte[] of(ElementType type, long[] shape) {
    String extents = Arrays.stream(shape).mapToObj(Long::toString).collect(joining(", "));
    String text =
        "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }"
            .formatted(
                (type.bytes() == 1 || type == ElementType.BFLOAT16 ? "|" : "<") + codeOf(type),
                shape.length == 1 ? extents + "," : extents);
    int room = shape.length == 0 ? 0 : EXTENT_DIGITS - Long.toString(shape[0]).length();
    int least = VERSION_END + Short.BYTES + text.length() + room + 1;
    ByteBuffer header =
        ByteBuffer.allocate((least / ALIGNMENT + 1) * ALIGNMENT).order(ByteOrder.LITTLE_ENDIAN);
    header.put(MAGIC.getBytes(ISO_8859_1)).put((byte) 1).put((byte) 0);
    header.putShort((short) (header.remaining() - Short.BYTES)).put(text.getBytes(US_ASCII));
    return header.put((" ".repeat(header.remaining() - 1) + "\n").getBytes(US_ASCII)).array();
  }

  public static FileLayout read(InputStream in) throws IOException {
    String start = new String(in.readNBytes(MAGIC.length()), ISO_8859_1);
    if (!MAGIC.startsWith(start)) {
      throw new IOException(
          start.startsWith("PK")
              ? "it is a zip file, such as numpy.savez writes; unpack the .npy files in it"
              : "it does not start as a .npy file does; a pickle or a text file cannot be read");
    }
    ByteBuffer version = next(in, 2);
    int major = version.get();
    if (major < 1 || major > 3 || version.get() != 0) {
      throw new IOException(
          "it has version %d.%d of the .npy format, but only 1.0 to 3.0 are known"
              .formatted(major, version.get(1)));
    }
    int lengthBytes = major == 1 ? Short.BYTES : Integer.BYTES;
    ByteBuffer field = next(in, lengthBytes);
    long length = major == 1 ? field.getChar() : Integer.toUnsignedLong(field.getInt());
    if (length > MOST_BYTES) {
      throw new IOException(
          "its header has %d bytes, but the limit is %d".formatted(length, MOST_BYTES));
    }
    String text = new String(next(in, (int) length).array(), UTF_8);
    Matcher descr = find(DESCR, text, "descr");
    return new FileLayout(
        typeOf(descr.group(2)),
        shapeOf(find(SHAPE, text, "shape").group(1)),
        switch (descr.group(1)) {
          case "<" -> ByteOrder.LITTLE_ENDIAN;
          case ">" -> ByteOrder.BIG_ENDIAN;
          default -> ByteOrder.nativeOrder();
        },
        find(ORDER, text, "fortran_order").group(1).equals("True"),
        VERSION_END + lengthBytes + length);
  }

  private static String codeOf(ElementType type) {
    return switch (type) {
      case BYTE, SHORT, INT, LONG -> "i" + type.bytes();
      case FLOAT16, FLOAT, DOUBLE -> "f" + type.bytes();
      case COMPLEX_FLOAT, COMPLEX_DOUBLE -> "c" + type.bytes();
      case BOOLEAN -> "b1";
      case CHAR -> "u2";
      case BFLOAT16 -> "V2"; // NumPy has no such type, and saves that of ml_dtypes as two bytes.
    };
  }

  private static ElementType typeOf(@Nullable String code) throws IOException {
    for (ElementType type : ElementType.values()) {
      if (codeOf(type).equals(code)) {
        return type;
      }
    }
    String found =
        code == null
            ? "records of a structured type"
            : code.startsWith("O") ? "pickled Python objects" : "of the type '" + code + "'";
    throw new IOException(
        "its elements are %s, but only these can be read: %s; NumPy's astype converts an array"
            .formatted(
                found,
                Arrays.stream(ElementType.values()).map(NpyHeader::codeOf).collect(joining(", "))));
  }

  private static long[] shapeOf(String tuple) throws IOException {
    long[] shape;
    try {
      shape =
          Pattern.compile("\\d+")
              .matcher(tuple)
              .results()
              .mapToLong(n -> Long.parseLong(n.group()))
              .toArray();
    } catch (NumberFormatException e) {
      throw new IOException("an extent of its shape (" + tuple + ") is too large", e);
    }
    Optional<String> problem = Shapes.problemWith(shape);
    if (problem.isPresent()) {
      throw new IOException(problem.get());
    }
    return shape;
  }

  private static ByteBuffer next(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new IOException("it is truncated, and ends within its header");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Pattern entry(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  private static Matcher find(Pattern entry, String text, String key) throws IOException {
    Matcher matcher = entry.matcher(text);
    if (!matcher.find()) {
      throw new IOException("its header is damaged, and has no valid '" + key + "'");
    }
    return matcher;
  }
}
