package dev.tutti.launcher.process;

import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Makes a command line for this JDK's {@code java}, with an argument file if it is long. */
public final class JavaCommand {
  // Windows allows 32,767 characters in all, and Linux 128 KiB in one argument.
  private static final int MAX_LINE_CHARS = 30_000;

  private JavaCommand() {}

  public static List<String> of(List<String> words, Path directory) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    if (words.stream().mapToLong(word -> word.length() + 3).sum() <= MAX_LINE_CHARS) {
      return Stream.concat(Stream.of(java), words.stream()).toList();
    }
    try {
      Path file = Files.createTempFile(directory, "launcher.", ".args");
      Charset charset = Charset.forName(System.getProperty("native.encoding"));
      Files.write(file, words.stream().map(JavaCommand::quoted).toList(), charset);
      return List.of(java, "@" + file);
    } catch (IOException e) {
      throw new LaunchException("cannot write an argument file in " + directory + ": " + e, e);
    }
  }

  private static String quoted(String word) {
    String escaped =
        word.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r");
    return '"' + escaped + '"';
  }
}
