package dev.tutti.cli.bench;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.GpuOptions;
import java.lang.foreign.Arena;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The ranks' side of {@code tutti bench}. Like {@code bench/mpi_baseline.c}, it reports the median
 * of nine batches, each the slowest rank's mean. It warms up for longer, so that the JIT is done.
 */
public final class Benchmark {
  private static final int BATCHES = 9;
  private static final long WARM_UP_NANOS = 400_000_000;
  private static final int MOST_WARM_UPS = 25;
  private static final long QUIET_JIT_MILLIS = 10;
  private static final long MEDLEY_NANOS = 2_000_000_000;

  private final Communicator comm;
  private final BenchOptions options;
  private final @Nullable Gpu gpu;

  private Benchmark(Communicator comm, BenchOptions options, @Nullable Gpu gpu) {
    this.gpu = gpu;
    this.comm = comm;
    this.options = options;
  }

  /** Takes {@link BenchOptions#toArguments}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      BenchOptions options = BenchOptions.fromArguments(args);
      try (Arena arena = Arena.ofConfined();
          Gpu gpu = options.memory() == BenchOptions.Memory.DEVICE ? openGpu(comm) : null) {
        new Benchmark(comm, options, gpu).run(arena);
      }
    });
  }

  private static Gpu openGpu(Communicator comm) {
    return Gpu.open(comm, GpuOptions.fromSystemProperties().withSharing(true));
  }

  private void run(Arena arena) {
    if (options.warmAll()) {
      repeatFor(MEDLEY_NANOS, new JitWarmup(comm, arena)::playOnce);
    }
    long room = Cell.room(Collections.max(options.sizesInBytes()) / Double.BYTES, comm.size());
    Cell.Buffers buffers =
        new Cell.Buffers(comm, allocate(arena, room), allocate(arena, room), options.rewrite());
    Printer printer = new Printer(comm, options);
    printer.heading();
    for (TimedCall operation : options.operations()) {
      for (int bytes : operation == TimedCall.BARRIER ? List.of(0) : options.sizesInBytes()) {
        Cell cell = Cell.of(operation, bytes / Double.BYTES, buffers);
        double seconds = measure(cell);
        cell.verify(Printer.lower(operation));
        // No figure is printed until every rank has found its results right.
        comm.barrier();
        printer.row(operation, bytes, cell.movedBytes(), seconds);
      }
    }
  }

  private Span allocate(Arena arena, long length) {
    return switch (options.memory()) {
      case HEAP -> Span.zeros(ElementType.DOUBLE, length);
      case NATIVE ->
          Span.of(arena.allocate(length * Double.BYTES, Double.BYTES), ElementType.DOUBLE);
      case SHARED -> comm.allocateDoubles(length);
      case DEVICE -> Objects.requireNonNull(gpu).allocate(ElementType.DOUBLE, length);
    };
  }

  private double measure(Cell cell) {
    // On a GPU that ranks share, even the smallest call can take a millisecond.
    int calls = Math.min(callsPerBatch(cell.movedBytes()), gpu == null ? Integer.MAX_VALUE : 100);
    cell.reset();
    warmUp(() -> batch(cell, calls));
    cell.reset();
    double[] batches = new double[BATCHES];
    Arrays.setAll(batches, _ -> batch(cell, calls));
    Arrays.sort(batches);
    return batches[BATCHES / 2];
  }

  /** With a core for each rank and none to spare, the JIT can take seconds. */
  private void warmUp(Runnable collective) {
    boolean isCompiling = true;
    for (int round = 0; isCompiling && round < MOST_WARM_UPS; round++) {
      long before = compilingMillis();
      repeatFor(WARM_UP_NANOS, collective);
      isCompiling = comm.allreduce(compilingMillis() - before > QUIET_JIT_MILLIS, Op.LOGICAL_OR);
    }
  }

  private static long compilingMillis() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    return jit != null && jit.isCompilationTimeMonitoringSupported()
        ? jit.getTotalCompilationTime()
        : 0;
  }

  private void repeatFor(long nanos, Runnable collective) {
    long start = System.nanoTime();
    do {
      collective.run();
    } while (comm.allreduce(System.nanoTime() - start < nanos, Op.LOGICAL_OR));
  }

  private double batch(Cell cell, int calls) {
    comm.barrier();
    return comm.allreduce(cell.time(calls), Op.MAX);
  }

  private static int callsPerBatch(long bytes) {
    return bytes <= 1 << 10 ? 20_000 : bytes <= 64 << 10 ? 1000 : bytes <= 1 << 20 ? 100 : 6;
  }
}
