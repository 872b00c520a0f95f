package dev.tutti.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A Java block of a Markdown page, or an example in a class's Javadoc.
 *
 * @param line where its code starts, from 1
 */
record Snippet(String page, int line, String code) {
  /** A first line that starts with one of these, and goes on to say why or how, marks the block. */
  enum Mark {
    NOT_COMPILED("// Not compiled: "),
    NOT_RUN("// Not run: "),
    FAILS("// Fails with: ");

    private final String prefix;

    Mark(String prefix) {
      this.prefix = prefix;
    }
  }

  enum Form {
    /** Classes with JUnit tests or jqwik properties. */
    TESTS,
    /** A source file with a main method. */
    PROGRAM,
    /** Statements that use a {@code comm} which they do not declare. */
    RANK_BODY,
    STATEMENTS
  }

  static List<Snippet> findIn(String page, String markdown) {
    List<Snippet> snippets = new ArrayList<>();
    List<String> lines = markdown.lines().toList();
    for (int start = 1; start <= lines.size(); start++) {
      if (lines.get(start - 1).strip().matches("(?i)```\\s*java\\b.*")) {
        List<String> code =
            lines.stream().skip(start).takeWhile(line -> !line.strip().equals("```")).toList();
        snippets.add(new Snippet(page, start + 1, String.join("\n", code)));
      }
    }
    return snippets;
  }

  static List<Snippet> findInJavadoc(String file, String source) {
    return Pattern.compile("(?ms)^ \\* \\{@snippet :\n(.*?)\n \\* \\}\n(?= \\*/| \\*\n)")
        .matcher(source)
        .results()
        .map(match ->
            new Snippet(
                file,
                1 + (int) source.substring(0, match.start(1)).lines().count(),
                match.group(1).replaceAll("(?m)^ \\* ?", "")))
        .toList();
  }

  /** Whether it is a file of the tutorial's project, which its first line names. */
  boolean isProjectFile() {
    return code.startsWith("// src/");
  }

  Optional<String> marked(Mark mark) {
    return code.lines()
        .findFirst()
        .map(String::strip)
        .filter(first -> first.startsWith(mark.prefix))
        .map(first -> first.substring(mark.prefix.length()));
  }

  Form form() {
    if (has("@(TuttiTest|Test|Property|Example)\\b")) {
      return Form.TESTS;
    }
    if (has("\\bvoid main\\(")) {
      return Form.PROGRAM;
    }
    return has("\\bcomm\\b") && !has("\\bcomm (->|=)") ? Form.RANK_BODY : Form.STATEMENTS;
  }

  boolean has(String regex) {
    return Pattern.compile(regex, Pattern.MULTILINE).matcher(code).find();
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}
