package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.cli.calibrate.Measurements;
import dev.tutti.cli.calibrate.MeasuringRank;
import dev.tutti.cli.calibrate.NetworkFit;
import dev.tutti.cli.options.JobOptions;
import dev.tutti.cli.options.Times;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "calibrate",
    description =
        "Measures an installation, and prints the --network description that imitates it.")
final class CalibrateCommand implements Callable<Integer> {
  @Mixin private JobOptions options = new JobOptions();

  @Option(
      names = "--time",
      paramLabel = "TIME",
      description = "How long to measure. The default is 12s.")
  private String time = "12s";

  @Option(
      names = "--check",
      description =
          "Also time other calls and programs, and show how far their predictions are off.")
  private boolean checks;

  @Override
  public Integer call() {
    JobSpec job = options.job(MeasuringRank.class);
    if (job.ranks() < 2) {
      throw new LaunchException("calibrate needs at least 2 ranks, not " + job.ranks());
    }
    double seconds = Times.parse("--time", time).toNanos() / 1e9;
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    int status =
        new Launcher(InputStream.nullInputStream(), output, System.err)
            .run(job.withArguments(List.of("" + seconds, "" + checks)));
    if (status != 0) {
      return status;
    }
    NetworkFit fit = new NetworkFit(Measurements.in(output.toString(UTF_8)));
    if (checks) {
      System.err.println(fit.check());
    }
    System.out.println(fit.description());
    return 0;
  }
}
