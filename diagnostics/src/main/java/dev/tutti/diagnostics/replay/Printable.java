package dev.tutti.diagnostics.replay;

import static java.util.stream.Collectors.joining;

/** Keeps a journal's texts from commanding the terminal that shows them. */
public final class Printable {
  private Printable() {}

  /** The text with each control character but the tab as a Java escape. */
  static String line(String text) {
    return text.codePoints().mapToObj(Printable::character).collect(joining());
  }

  /** Likewise, but with its line breaks. */
  public static String lines(String text) {
    return text.lines().map(Printable::line).collect(joining(System.lineSeparator()));
  }

  private static String character(int code) {
    return Character.isISOControl(code) && code != '\t'
        ? "\\u%04x".formatted(code)
        : Character.toString(code);
  }
}
