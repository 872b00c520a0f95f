package dev.tutti.cli;

import dev.tutti.cli.options.EnumFlags;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.launcher.LaunchException;
import dev.tutti.spi.Spelling;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tutti} command. */
@Command(
    name = "tutti",
    description = "Runs message-passing programs in a simulator or as processes.",
    subcommands = {
      RunCommand.class,
      ExampleCommand.class,
      CheckCommand.class,
      ReplayCommand.class,
      TraceCommand.class,
      DemoCommand.class,
      ConformCommand.class,
      DoctorCommand.class,
      BenchCommand.class,
      CalibrateCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = VersionText.class,
    sortOptions = false,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  /** Exits with 0 for success, 1 if the program failed, and 2 for wrong usage. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    CommandLine tutti = new CommandLine(new Main());
    CommandLine example = Objects.requireNonNull(tutti.getSubcommands().get("example"));
    example.getCommandSpec().usageMessage().footer(ExampleCommand.list());
    EnumFlags.register(tutti);
    return tutti
        // What follows the program's name is the program's, whatever it looks like.
        .setStopAtPositional(true)
        .setExpandAtFiles(false)
        .setSubcommandsCaseInsensitive(true)
        .setOverwrittenOptionsAllowed(true)
        .setAllowOptionsAsOptionParameters(true) // For -J-Dkey=value.
        .setParameterExceptionHandler((e, _) -> refuse(e.getCommandLine(), explain(e)))
        .setExecutionExceptionHandler(Main::refuseLaunch);
  }

  private static String explain(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String help = "; see '" + command.getCommandSpec().qualifiedName() + " --help'";
    if (command.getParent() == null) {
      String commands =
          "; the commands are: " + String.join(", ", command.getSubcommands().keySet());
      if (!(e instanceof UnmatchedArgumentException unmatched)) {
        return e.getMessage() + commands;
      }
      if (!unmatched.isUnknownOption()) {
        String word = unmatched.getUnmatched().getFirst();
        String hint = Spelling.hint(word, command.getSubcommands().keySet());
        return "unknown command '" + word + "'" + commands + hint;
      }
    }
    if (e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      String option = unmatched.getUnmatched().getFirst().split("=", 2)[0];
      List<String> longNames =
          command.getCommandSpec().optionsMap().keySet().stream()
              .filter(name -> name.startsWith("--"))
              .toList();
      help += Spelling.hint(option, longNames);
    }
    return e.getMessage() + help;
  }

  private static int refuseLaunch(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    if (e instanceof LaunchException || e instanceof JournalException) {
      return refuse(command, String.valueOf(e.getMessage()));
    }
    throw e;
  }

  private static int refuse(CommandLine command, String reason) {
    command.getErr().println(Start.refusal(reason));
    return LaunchException.STATUS;
  }
}
