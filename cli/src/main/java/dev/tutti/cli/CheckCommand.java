package dev.tutti.cli;

import dev.tutti.cli.options.Installation;
import dev.tutti.cli.options.OutputFile;
import dev.tutti.cli.options.ProgramOptions;
import dev.tutti.cli.options.RankOptions;
import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Searches a program's schedules for deadlocks, races and other bugs.")
final class CheckCommand implements Callable<Integer> {
  private static final long MOST_SECONDS = Duration.ofDays(365).toSeconds();

  @Mixin private RankOptions ranks = new RankOptions();

  @Mixin private ProgramOptions program = new ProgramOptions();

  @Option(
      names = "--schedules",
      paramLabel = "K",
      description = "Make at most K runs. The default is 1000, or no limit with --exhaustive.")
  private @Nullable Long schedules;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Stop after S seconds, also in the middle of a run. The default is no limit.")
  private @Nullable Long seconds;

  @Option(
      names = "--exhaustive",
      description = "Only try every schedule that can make a difference, and take no sample.")
  private boolean exhaustive;

  @Option(
      names = "--compare",
      description = "Also report a rank whose output differs between schedules.")
  private boolean compare;

  @Option(names = "--seed", paramLabel = "S", description = "The seed of the sample.")
  private @Nullable Long seed;

  @Option(
      names = "--polls",
      paramLabel = "K",
      description = "Report polling after K polls in which nothing else happened.")
  private @Nullable Long polls;

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Run only the schedule of a finding, and show the program's output.")
  private @Nullable String token;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Draw the finding as a web page, or for Perfetto if FILE ends in .json.")
  private @Nullable Path trace;

  @Override
  public Integer call() {
    return Launcher.onConsole().run(job());
  }

  JobSpec job() {
    JobSpec job = program.addTo(Installation.job(ranks.count(), SimLauncher.NAME, program.name()));
    List<String> options = new ArrayList<>(List.of("-Dtutti.check=true"));
    if (seconds != null) {
      options.add("-Dtutti.check.seconds=" + within("--seconds", seconds, MOST_SECONDS));
    }
    if (schedules != null) {
      options.add("-Dtutti.check.schedules=" + within("--schedules", schedules, Long.MAX_VALUE));
    }
    if (polls != null) {
      options.add("-Dtutti.polls=" + within("--polls", polls, Long.MAX_VALUE));
    }
    if (exhaustive) {
      options.add("-Dtutti.check.exhaustive=true");
    }
    if (compare) {
      options.add("-Dtutti.check.compare=true");
    }
    if (seed != null) {
      options.add("-Dtutti.seed=" + seed);
    }
    if (token != null) {
      options.add("-Dtutti.check.replay=" + token.replaceAll("\\R", " "));
    }
    if (trace != null) {
      options.add("-Dtutti.trace=" + OutputFile.checked("--trace", trace, job));
    }
    return ranks.addTo(job, options);
  }

  private static long within(String option, long value, long most) {
    if (value < 1 || value > most) {
      throw new LaunchException(
          "%s is %d, but must be %s"
              .formatted(option, value, value < 1 ? "at least 1" : "at most " + most));
    }
    return value;
  }
}
