package dev.tutti.cli.gpu;

import static dev.tutti.ElementType.DOUBLE;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.GpuOptions;
import dev.tutti.gpu.Route;
import dev.tutti.spi.ByteSize;
import dev.tutti.spi.Workspace;
import java.util.Arrays;
import java.util.Locale;

/**
 * The ratios that end {@code tutti bench --memory device}, between ranks 0 and 1. Each is the
 * median over pairs of runs, Tutti's and the reference's in turn. Results are checked first.
 */
public final class DeviceRatios {
  private static final int WARM_UP_PAIRS = 3;
  private static final int PAIRS = 9;
  private static final double NO_TARGET = 0;

  /** Medians: of each side's seconds, and of the reference's time over Tutti's. */
  private record Timing(double tutti, double reference, double ratio) {}

  private final Communicator comm;
  private final int length;
  private final long bytes;
  private final GpuOptions options = GpuOptions.fromSystemProperties().withSharing(true);

  private DeviceRatios(Communicator comm, int bytes) {
    this.comm = comm;
    this.bytes = bytes;
    length = bytes / Double.BYTES;
  }

  /** Takes the size in bytes. */
  public static void main(String[] args) {
    Tutti.run(world -> {
      Communicator pair = world.split(world.rank() / 2);
      if (world.rank() < 2) {
        DeviceRatios targets = new DeviceRatios(pair, Integer.parseInt(args[0]));
        targets.stagedSend();
        targets.transportSend();
        targets.directAllreduce();
        targets.reductionKernel();
      }
    });
  }

  private void stagedSend() {
    Route.Path staged =
        options.fastestPath() == Route.Path.DIRECT ? Route.Path.SHARED : options.fastestPath();
    try (Gpu gpu = Gpu.open(comm, options.withFastestPath(staged));
        PlainCopies plain = new PlainCopies(gpu, bytes)) {
      comm.printOnce("\nTargets at " + ByteSize.format(bytes) + ", on");
      gpu.placements().forEach(placement -> comm.printOnce("  " + placement));
      send(gpu, plain, "staged send", 0.7);
    }
  }

  private void transportSend() {
    try (Gpu gpu = Gpu.open(comm, options.withFastestPath(Route.Path.TRANSPORT));
        PlainCopies plain = new PlainCopies(gpu, bytes)) {
      send(gpu, plain, "transport send", NO_TARGET);
    }
  }

  private void send(Gpu gpu, PlainCopies plain, String name, double target) {
    Span data = gpu.copyOf(ramp(comm.rank() + 1));
    Runnable send = comm.isRoot() ? () -> comm.send(data, 1, 0) : () -> comm.receive(data, 0, 0);
    Timing timing = compare(send, onRoot(() -> plain.download(data)));
    check("the " + name, data, 1);
    String route = comm.broadcastString(gpu.route(1 - comm.rank()).toString(), 1);
    report(name + " / pinned copy", timing, 1, 1, target, "route " + route);
  }

  private void directAllreduce() {
    try (Gpu gpu = Gpu.open(comm, options);
        PlainCopies plain = new PlainCopies(gpu, bytes)) {
      Span input = gpu.copyOf(ramp(comm.rank() + 1));
      Span direct = gpu.allocate(DOUBLE, length);
      Span byHost = gpu.allocate(DOUBLE, length);
      Runnable throughHost =
          () -> {
            plain.download(input);
            comm.allreduce(plain.pinned(), Op.SUM);
            plain.upload(byHost);
          };
      Timing timing = compare(() -> comm.allreduce(input, direct, Op.SUM), throughHost);
      check("the allreduce on the device", direct, 3);
      check("the allreduce through the host", byHost, 3);
      String route = gpu.route(1 - comm.rank()).toString();
      report("IPC allreduce / through the host", timing, 1, 1, 10, "route " + route);
    }
  }

  private void reductionKernel() {
    try (Gpu gpu = Gpu.open(comm, options);
        PlainCopies plain = new PlainCopies(gpu, Double.BYTES)) {
      Span left = gpu.copyOf(ramp(1));
      Span right = gpu.copyOf(ramp(2));
      Span sum = gpu.allocate(DOUBLE, length);
      Span copy = gpu.allocate(DOUBLE, length);
      try (Workspace kernels = sum.memory().space().openWorkspace()) {
        Timing timing =
            compare(
                onRoot(() -> kernels.reduce(Op.SUM, left, 0, right, 0, sum, 0, length)),
                onRoot(() -> plain.copy(left, copy)));
        if (comm.isRoot()) {
          check("the reduction kernel", sum, 3);
          check("the device copy", copy, 1);
        }
        report("reduction kernel / device copy", timing, 3, 2, 0.8, "bytes read and written");
      }
    }
  }

  private Runnable onRoot(Runnable work) {
    return comm.isRoot() ? work : () -> {};
  }

  private Timing compare(Runnable tutti, Runnable reference) {
    double[] ours = new double[PAIRS];
    double[] theirs = new double[PAIRS];
    double[] ratios = new double[PAIRS];
    for (int pair = -WARM_UP_PAIRS; pair < PAIRS; pair++) {
      int i = Math.max(0, pair);
      ours[i] = time(tutti);
      theirs[i] = time(reference);
      ratios[i] = theirs[i] / ours[i];
    }
    return new Timing(median(ours), median(theirs), median(ratios));
  }

  private double time(Runnable work) {
    // A rank may have gone to sleep in the first, and would start late.
    comm.barrier();
    comm.barrier();
    double start = comm.time();
    work.run();
    return comm.allreduce(comm.time() - start, Op.MAX);
  }

  /** The passes are how many times the size each side moves. */
  private void report(
      String name, Timing timing, int ourPasses, int theirPasses, double target, String remark) {
    comm.barrier();
    double ratio = timing.ratio * ourPasses / theirPasses;
    String verdict =
        String.format(Locale.ROOT, "target %4.1f  %s", target, ratio >= target ? "met" : "missed");
    comm.printOnce(
        String.format(
            Locale.ROOT,
            "%-33s %7.2f  %-19s  %.1f and %.1f GB/s, %s",
            name,
            ratio,
            target > NO_TARGET ? verdict : "no target",
            1e-9 * (double) bytes * ourPasses / timing.tutti,
            1e-9 * (double) bytes * theirPasses / timing.reference,
            remark));
  }

  private Span ramp(int slope) {
    double[] values = new double[length];
    Arrays.setAll(values, i -> (i + 1.0) * slope);
    return Span.of(values);
  }

  private void check(String what, Span result, int slope) {
    long at = result.copy().segment().mismatch(ramp(slope).segment());
    if (at >= 0) {
      throw new IllegalStateException(what + " is wrong at index " + at / Double.BYTES);
    }
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().skip(values.length / 2).findFirst().orElseThrow();
  }
}
