package dev.tutti.cli;

import dev.tutti.cli.options.JobOptions;
import dev.tutti.cli.options.JournalOption;
import dev.tutti.cli.options.RestartOption;
import dev.tutti.examples.Example;
import dev.tutti.examples.ExampleLibraries;
import dev.tutti.launcher.LaunchException;
import dev.tutti.spi.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "example",
    description = "Runs one of the example programs on N ranks.",
    footerHeading = "Examples:%n")
final class ExampleCommand implements Callable<Integer> {
  @Mixin private JobOptions options = new JobOptions();

  @Mixin private JournalOption journal = new JournalOption();
  @Mixin private RestartOption restarts = new RestartOption();

  @Parameters(index = "0", paramLabel = "NAME", description = "An example from the list below.")
  private String name = "";

  @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "Passed to the example.")
  private List<String> arguments = new ArrayList<>();

  /** One line of help for each example. */
  static String[] list() {
    return Example.ALL.stream()
        .map(example -> "  %-10s %s".formatted(example.name(), example.description()))
        .toArray(String[]::new);
  }

  @Override
  public Integer call() {
    Class<?>[] libraries = ExampleLibraries.CLASSES.toArray(Class<?>[]::new);
    return journal.run(
        restarts.addTo(options.job(example().mainClass(), libraries)).withArguments(arguments));
  }

  private Example example() {
    for (Example example : Example.ALL) {
      if (Spelling.match(name, List.of(example.name())).isPresent()) {
        return example;
      }
    }
    List<String> names = Example.ALL.stream().map(Example::name).toList();
    throw new LaunchException(
        "unknown example '%s'; the examples are: %s%s"
            .formatted(name, String.join(", ", names), Spelling.hint(name, names)));
  }
}
