package dev.tutti.simulator.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins the page's files and a trace into one HTML document. */
final class Page {
  private static final Pattern INCLUDE = Pattern.compile("/\\* include (\\S+) \\*/");

  private Page() {}

  static void write(Trace trace, Writer out) throws IOException {
    String template = resource("page.html");
    Matcher include = INCLUDE.matcher(template);
    int written = 0;
    while (include.find()) {
      out.append(template, written, include.start());
      if (include.group(1).equals("trace")) {
        PageData.write(trace, out);
      } else {
        out.write(resource(include.group(1)));
      }
      written = include.end();
    }
    out.write(template.substring(written));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException("the simulator's jar lacks " + name);
      }
      return new String(in.readAllBytes(), US_ASCII);
    }
  }
}
