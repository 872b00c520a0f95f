package dev.tutti.cli;

import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.Launcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a main class or a single .java file on N ranks.")
final class RunCommand implements Callable<Integer> {
  @Mixin private JobOptions options = new JobOptions();

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "The program's class path. The default is CLASSPATH, or else this folder.")
  private String classPath = System.getenv().getOrDefault("CLASSPATH", ".");

  @Parameters(index = "0", paramLabel = "PROGRAM", description = "A main class, or a .java file.")
  private String program = "";

  @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "Passed to the program.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() {
    return Launcher.onConsole().run(job());
  }

  JobSpec job() {
    return options.job(program).withClassPath(classPath).withArguments(arguments);
  }
}
