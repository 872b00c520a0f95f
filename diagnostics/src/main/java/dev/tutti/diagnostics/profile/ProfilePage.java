package dev.tutti.diagnostics.profile;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The long form of a profile: one page that loads nothing and has no script. */
final class ProfilePage {
  private static final int MOST_ROWS = 100;
  private static final int MOST_RANKS = 256;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>Tutti profile</title>
      <style>
      :root { color-scheme: light dark; font: 14px system-ui, sans-serif; }
      body { margin: 16px 24px; }
      h1 { font-size: 18px; }
      h2 { font-size: 14px; margin: 24px 0 0; }
      table { border-collapse: collapse; margin-top: 20px; }
      h2 + table, p + table { margin-top: 6px; }
      th, td { padding: 3px 10px; text-align: right; white-space: pre; }
      .figures tr:first-child { border-bottom: 1px solid #8888; }
      .figures :is(th, td):is(:first-child, :last-child) { text-align: left; }
      .figures :is(th, td):first-child { min-width: 170px; }
      .bar { width: 500px; padding: 2px 0; text-align: left; }
      .bar span { display: inline-block; height: 14px; vertical-align: middle; }
      .traffic :is(th, td) { padding: 6px; font-size: 11px; text-align: center; }
      </style>
      """;

  private ProfilePage() {}

  static String of(JobProfile profile) {
    StringBuilder page = new StringBuilder(HEAD).append("<h1>Tutti " + profile.title() + "</h1>\n");
    for (JobProfile.Table table : profile.tables(MOST_ROWS)) {
      page.append("<table class=\"figures\">\n");
      for (int row = 0; row < table.rows().size(); row++) {
        String tag = row == 0 ? "th" : "td";
        page.append("<tr>");
        table
            .rows()
            .get(row)
            .forEach(cell -> page.append("<%s>%s</%1$s>".formatted(tag, escape(cell))));
        page.append("</tr>\n");
      }
      page.append("</table>\n");
    }
    appendRanks(profile.ranks(), page);
    appendTraffic(profile, page);
    return page.append("</html>\n").toString();
  }

  private static void appendRanks(List<RankProfile> ranks, StringBuilder page) {
    double longest = (double) ranks.stream().mapToLong(RankProfile::nanos).max().orElseThrow();
    int stride = Math.ceilDiv(ranks.size(), MOST_RANKS);
    page.append(
        "<h2>Ranks</h2>\n<p>Green is time computing, and orange is time in Tutti.</p>\n<table>\n");
    for (int number = 0; number < ranks.size(); number += stride) {
      RankProfile rank = ranks.get(number);
      page.append(
          String.format(
              Locale.ROOT,
              "<tr><th>%d</th><td class=\"bar\"><span style=\"background:#3fa860;width:%.1f%%\"></span><span style=\"background:#e8a33d;width:%.1f%%\"></span></td></tr>%n",
              number,
              99 * (double) (rank.nanos() - rank.nanosInTutti()) / longest,
              99 * (double) rank.nanosInTutti() / longest));
    }
    page.append("</table>\n");
  }

  private static void appendTraffic(JobProfile profile, StringBuilder page) {
    long[][] traffic = profile.traffic();
    int block = RankProfile.ranksPerBlock(profile.ranks().size());
    double most =
        (double) Arrays.stream(traffic).flatMapToLong(Arrays::stream).reduce(1, Math::max);
    page.append("<h2>Traffic</h2>\n<p>Rows send to columns")
        .append(block > 1 ? ", in blocks of " + block + " ranks" : "")
        .append(
            ". The messages of collectives count too.</p>\n<table class=\"traffic\">\n<tr><th></th>");
    IntStream.range(0, traffic.length).forEach(to -> page.append("<th>" + to * block + "</th>"));
    for (int from = 0; from < traffic.length; from++) {
      page.append("</tr>\n<tr><th>" + from * block + "</th>");
      for (long bytes : traffic[from]) {
        page.append(
            String.format(
                Locale.ROOT,
                "<td style=\"background:rgb(70 150 240/%.2f)\">%s</td>",
                0.05 + 0.75 * (double) bytes / most,
                bytes == 0 ? "" : JobProfile.size(bytes)));
      }
    }
    page.append("</tr>\n</table>\n");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
