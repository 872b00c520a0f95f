package dev.tutti.diagnostics.profile;

import java.util.List;

/** The short form of a profile, for a terminal. */
final class ProfileText {
  private static final int MOST_ROWS = 6;

  private ProfileText() {}

  static String of(JobProfile profile) {
    List<List<List<String>>> tables =
        profile.tables(MOST_ROWS).stream()
            .map(table ->
                table.rows().stream()
                    .map(row -> row.stream().map(ProfileText::printable).toList())
                    .toList())
            .toList();
    int nameWidth = tables.stream().mapToInt(rows -> widthOf(rows, 0)).max().orElseThrow();
    StringBuilder text = new StringBuilder("tutti: " + profile.title() + "\n");
    for (List<List<String>> rows : tables) {
      text.append('\n');
      for (List<String> row : rows) {
        StringBuilder line =
            new StringBuilder(row.getFirst()).repeat(' ', nameWidth - row.getFirst().length());
        for (int column = 1; column < row.size() - 1; column++) {
          int width = Math.max(column == 1 ? 9 : 0, widthOf(rows, column));
          line.repeat(' ', 2 + width - row.get(column).length()).append(row.get(column));
        }
        text.append((line + "  " + row.getLast()).stripTrailing()).append('\n');
      }
    }
    return text.toString();
  }

  private static int widthOf(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }

  /** A region's name must not steer the terminal. */
  private static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }
}
