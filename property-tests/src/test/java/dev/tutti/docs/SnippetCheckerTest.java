package dev.tutti.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnippetCheckerTest {
  @AutoClose private static final SnippetChecker CHECKER = new SnippetChecker();

  @Test
  void findsOnlyJavaBlocks() {
    String page =
        "# Title\n```\nls\n```\n```java\nint a;\nint b;\n```\ntext\n  ```java\nint c;\n  ```";

    assertThat(Snippet.findIn("page.md", page))
        .containsExactly(
            new Snippet("page.md", 6, "int a;\nint b;"), new Snippet("page.md", 11, "int c;"));
  }

  @Test
  void findsTheExampleOfAClass() {
    String source = "/**\n * {@snippet :\n * if (a) {\n *   b();\n * }\n * }\n */\nclass A {}";

    assertThat(Snippet.findInJavadoc("A.java", source))
        .containsExactly(new Snippet("A.java", 3, "if (a) {\n  b();\n}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int a;¶comm.noSuchCall();                                  | page.md:8: error: cannot find",
        "// Not run: slow¶int a = true;                             | page.md:8: error: incompatible",
        "import dev.tutti.Tutti;¶void main() { Op.SUM.toString(); } | does not compile",
        "int a = 1 / (3 - comm.rank());                             | rank 3 failed",
        "void main() { Tutti.run(comm -> fail(\"boom\")); }         | boom",
        "class A { @Test void a() { fail(\"boom\"); } }             | boom",
        "class A { @Example void a() { fail(\"boom\"); } }          | boom",
        "abstract class A { @Test void a() {} }                     | the number of tests that ran",
        "// Fails with: boom¶int a;                                 | how page.md:7 fails",
        "// Fails with: boom¶fail(\"bang\");                        | how page.md:7 fails",
        "// Not compiled: a sketch¶...                              | not compiled: a sketch"
      })
  void objectsTo(String code, String complaint, @TempDir Path folder) {
    Snippet snippet = new Snippet("page.md", 7, code.replace('¶', '\n'));

    assertThatThrownBy(() -> CHECKER.check(snippet, List.of(), folder))
        .hasMessageContaining(complaint);
  }
}
