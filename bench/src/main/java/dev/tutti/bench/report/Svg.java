package dev.tutti.bench.report;

import java.util.Locale;

/** A chart's page, with its heading. */
final class Svg {
  static final int WIDTH = 760;

  /** The colours differ in lightness, and the marks in shape, for readers who see no hue. */
  enum Pen {
    BLUE("#0b5cad", 4),
    ORANGE("#d9730d", 0);

    final String colour;
    private final int rounding;

    Pen(String colour, int rounding) {
      this.colour = colour;
      this.rounding = rounding;
    }
  }

  private final StringBuilder text = new StringBuilder();

  Svg(int height, String title, String subtitle) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' role='img'"
            + " font-family='system-ui, sans-serif' font-size='12' fill='#222'>",
        WIDTH, height, WIDTH);
    add("<title>%s</title><rect width='100%%' height='100%%' fill='#fff'/>", title);
    add("<text x='16' y='28' font-size='16' font-weight='600'>%s</text>", title);
    add("<text x='16' y='48' fill='#555'>%s</text>", subtitle);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  void add(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  void mark(Pen pen, double x, double y) {
    add(
        "<rect x='%.1f' y='%.1f' width='7' height='7' rx='%d' fill='%s'/>",
        x - 3.5, y - 3.5, pen.rounding, pen.colour);
  }

  void range(Pen pen, double fromX, double fromY, double toX, double toY) {
    add(
        "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-opacity='0.55' stroke-width='1.5'/>",
        fromX, fromY, toX, toY, pen.colour);
  }

  void key(Pen pen, int left, String label) {
    mark(pen, left, 68);
    add("<text x='%d' y='72'>%s</text>", left + 10, label);
  }

  @Override
  public String toString() {
    return text + "</svg>\n";
  }
}
