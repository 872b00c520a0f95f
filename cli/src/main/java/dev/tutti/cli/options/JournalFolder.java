package dev.tutti.cli.options;

import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.launcher.LaunchException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The journal that a command reads, as a picocli mixin. It is the first word that is no option. */
public final class JournalFolder {
  private static final String OPTION = "--journal";

  @Option(names = OPTION, hidden = true)
  private @Nullable Path folder;

  /** Makes that word an option, because a plain word would end the options. */
  public static final class FirstWord implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> words, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
      for (int i = words.size() - 1; i >= 0 && !words.get(i).startsWith(OPTION); i--) {
        if (!words.get(i).startsWith("-")) {
          words.set(i, OPTION + "=" + words.get(i));
          break;
        }
        OptionSpec option = command.optionsMap().get(words.get(i));
        i -= option == null ? 0 : option.arity().min();
      }
      return false;
    }
  }

  public Path path() {
    if (folder == null) {
      throw new LaunchException("name the folder that 'tutti run --journal' recorded into");
    }
    return folder;
  }

  public Journal open(PrintWriter err) {
    Journal journal = Journal.open(path());
    journal.warning().ifPresent(warning -> err.println("tutti: " + warning));
    return journal;
  }
}
