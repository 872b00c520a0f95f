package dev.tutti.simulator.trace;

import java.util.HexFormat;

/** Quotes users' text. */
final class Json {
  private static final String MEANINGFUL = "\"\\<>&";

  private Json() {}

  /** A JSON string in printable ASCII that cannot end a script element or open a comment in it. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || MEANINGFUL.indexOf(c) >= 0) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
