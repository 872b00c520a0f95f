package dev.tutti.cli;

import dev.tutti.cli.bench.BenchOptions;
import dev.tutti.cli.bench.Benchmark;
import dev.tutti.cli.bench.TimedCall;
import dev.tutti.cli.gpu.DeviceRatios;
import dev.tutti.cli.options.JobOptions;
import dev.tutti.cli.sim.SimLauncher;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import dev.tutti.spi.ByteSize;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Measures latency and bandwidth, and checks the results it times.")
final class BenchCommand implements Callable<Integer> {
  private static final long LARGEST_BYTES = 1 << 30;

  @Mixin private JobOptions options = new JobOptions();

  @Option(
      names = "--memory",
      paramLabel = "KIND",
      description =
          "heap (arrays, the default), native (the program's segments), shared (comm.allocate)"
              + " or device (a GPU's).")
  private BenchOptions.Memory memory = BenchOptions.Memory.HEAP;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), or plain: lines of operation, bytes and microseconds.")
  private BenchOptions.Format format = BenchOptions.Format.TABLE;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "OPERATION",
      description =
          "Some of barrier, pingpong, allreduce, broadcast, alltoallv, stream, halo, columns and"
              + " indexmap. The default is all for a table, and the first five for plain.")
  private List<TimedCall> operations = List.of();

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "BYTES",
      description = "The default is 8,1k,64k,1m,16m.")
  private List<String> sizes = List.of("8", "1k", "64k", "1m", "16m");

  @Option(
      names = "--rewrite",
      description = "Write each call's input anew. The time includes that copy.")
  private boolean rewrite;

  @Option(
      names = "--warm-all",
      description = "First use every span kind, element type and op, as a large program would.")
  private boolean warmAll;

  @Option(
      names = "--targets",
      paramLabel = "BYTES",
      description = "The size for the ratios after a table of device memory. The default is 256m.")
  private String targetSize = "256m";

  @Override
  public Integer call() {
    JobSpec job = options.job(Benchmark.class);
    if (job.ranks() < 2) {
      throw new LaunchException("bench needs at least 2 ranks, not " + job.ranks());
    }
    List<Integer> bytes = sizes.stream().map(size -> bytes("--sizes", size)).toList();
    if (bytes.isEmpty()) {
      throw new LaunchException("--sizes needs at least one size");
    }
    BenchOptions bench = new BenchOptions(memory, format, chosen(), bytes, rewrite, warmAll);
    List<String> targets = List.of(Integer.toString(bytes("--targets", targetSize)));
    boolean onDevice = memory == BenchOptions.Memory.DEVICE;
    if (onDevice) {
      Gpus.require();
    }
    int status = Launcher.onConsole().run(job.withArguments(bench.toArguments()));
    // Virtual time does not count what a GPU does.
    boolean isTimed = !job.transport().strip().equalsIgnoreCase(SimLauncher.NAME);
    return status == 0 && onDevice && isTimed && format == BenchOptions.Format.TABLE
        ? Launcher.onConsole().run(options.job(DeviceRatios.class).withArguments(targets))
        : status;
  }

  private List<TimedCall> chosen() {
    if (!operations.isEmpty()) {
      return operations;
    }
    return format == BenchOptions.Format.PLAIN ? TimedCall.BASELINE : List.of(TimedCall.values());
  }

  private static int bytes(String option, String size) {
    long bytes;
    try {
      bytes = ByteSize.parse(option, size, Double.BYTES);
    } catch (IllegalArgumentException e) {
      throw new LaunchException("" + e.getMessage(), e);
    }
    if (bytes % Double.BYTES != 0 || bytes > LARGEST_BYTES) {
      throw new LaunchException(
          "%s: '%s' is not a multiple of 8 bytes up to %s"
              .formatted(option, size, ByteSize.format(LARGEST_BYTES)));
    }
    return (int) bytes;
  }
}
