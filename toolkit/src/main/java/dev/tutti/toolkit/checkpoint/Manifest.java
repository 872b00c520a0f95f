package dev.tutti.toolkit.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tutti.toolkit.io.Checksum;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The list of a checkpoint's files. Every later format keeps the first and the last line.
 *
 * <pre>
 * tutti-checkpoint 1
 * NAME SIZE CRC            one line for each file
 * end SIZE CRC             of the lines above
 * </pre>
 */
record Manifest(int format, SortedMap<String, Checksum> files) {
  static final String FILE = "manifest.txt";
  static final String ARRAY = ".npy";
  static final String VALUE = ".value";
  static final int FORMAT = 1;

  private static final Pattern FIRST = Pattern.compile("tutti-checkpoint (\\d{1,9})");
  private static final Pattern ENTRY =
      Pattern.compile("([\\w-]+\\.(?:npy|value)) (\\d{1,18}) (\\p{XDigit}{8})");

  /** A manifest of another format than ours has no files. */
  static Manifest parse(String text) throws IOException {
    String body = text.substring(0, text.lastIndexOf("\nend ") + 1);
    List<String> lines = body.lines().toList();
    Matcher first = FIRST.matcher(lines.isEmpty() ? "" : lines.getFirst());
    if (!text.equals(sealed(body)) || !first.matches()) {
      throw new IOException("it does not match the checksum in its last line");
    }
    int format = Integer.parseInt(first.group(1));
    SortedMap<String, Checksum> files = new TreeMap<>();
    for (int line = 1; format == FORMAT && line < lines.size(); line++) {
      Matcher entry = ENTRY.matcher(lines.get(line));
      if (!entry.matches()) {
        throw new IOException("line " + (line + 1) + " is not a name, a size and a checksum");
      }
      files.put(
          entry.group(1),
          new Checksum(Long.parseLong(entry.group(2)), HexFormat.fromHexDigits(entry.group(3))));
    }
    return new Manifest(format, files);
  }

  String text() {
    StringBuilder body = new StringBuilder("tutti-checkpoint " + format + "\n");
    files.forEach((name, checksum) -> body.append(name + " " + checksum + "\n"));
    return sealed(body.toString());
  }

  private static String sealed(String body) {
    return body + "end " + Checksum.of(body.getBytes(ISO_8859_1)) + "\n";
  }
}
