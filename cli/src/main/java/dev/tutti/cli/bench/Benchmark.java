package dev.tutti.cli.bench;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.spi.ByteSize;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The ranks' side of {@code tutti bench}. Like {@code bench/mpi_baseline.c}, it reports the median
 * of nine batches, each the slowest rank's mean. It warms up for longer, so that the JIT is done.
 */
public final class Benchmark {
  private static final int BATCHES = 9;
  private static final long FIRST_WARM_UP_NANOS = 1_500_000_000;
  private static final long WARM_UP_NANOS = 400_000_000;

  private final Communicator comm;
  private final BenchOptions options;
  private long warmUpNanos = FIRST_WARM_UP_NANOS;

  private Benchmark(Communicator comm, BenchOptions options) {
    this.comm = comm;
    this.options = options;
  }

  /** Takes {@link BenchOptions#toArguments}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      try (Arena arena = Arena.ofConfined()) {
        new Benchmark(comm, BenchOptions.fromArguments(args)).run(arena);
      }
    });
  }

  private void run(Arena arena) {
    long length = (long) Collections.max(options.sizesInBytes()) / Double.BYTES * comm.size();
    Span input = allocate(arena, length);
    Span output = allocate(arena, length);
    printHeading();
    for (Operation operation : options.operations()) {
      for (int bytes : operation == Operation.BARRIER ? List.of(0) : options.sizesInBytes()) {
        Cell cell = new Cell(comm, operation, bytes / Double.BYTES, input, output);
        double seconds = measure(cell, callsPerBatch(bytes));
        cell.verify();
        print(operation, bytes, seconds);
      }
    }
  }

  private Span allocate(Arena arena, long length) {
    return switch (options.memory()) {
      case HEAP -> Span.zeros(ElementType.DOUBLE, length);
      case NATIVE ->
          Span.of(arena.allocate(length * Double.BYTES, Double.BYTES), ElementType.DOUBLE);
      case SHARED -> comm.allocateDoubles(length);
    };
  }

  private double measure(Cell cell, int calls) {
    long warmUntil = System.nanoTime() + warmUpNanos;
    do {
      batch(cell, calls);
    } while (comm.allreduce(System.nanoTime() < warmUntil, Op.LOGICAL_OR));
    warmUpNanos = WARM_UP_NANOS;
    double[] batches = new double[BATCHES];
    Arrays.setAll(batches, _ -> batch(cell, calls));
    Arrays.sort(batches);
    return batches[BATCHES / 2];
  }

  private double batch(Cell cell, int calls) {
    comm.barrier();
    return comm.allreduce(cell.time(calls), Op.MAX);
  }

  private static int callsPerBatch(int bytes) {
    return bytes <= 1 << 10 ? 20_000 : bytes <= 64 << 10 ? 1000 : bytes <= 1 << 20 ? 100 : 6;
  }

  private void printHeading() {
    if (options.format() == BenchOptions.Format.TABLE) {
      String transport = comm.transport().name();
      String note = transport.equals("sim") ? ", virtual time" : "";
      comm.printOnce(
          "%d ranks on %s, %s memory%s"
              .formatted(comm.size(), transport, lower(options.memory()), note));
      comm.printOnce("%-10s %8s %14s %8s".formatted("operation", "size", "microseconds", "GB/s"));
    }
  }

  private void print(Operation operation, int bytes, double seconds) {
    comm.printOnce(
        options.format() == BenchOptions.Format.PLAIN
            ? String.format(Locale.ROOT, "%s %d %.3f", lower(operation), bytes, seconds * 1e6)
            : String.format(
                Locale.ROOT,
                "%-10s %8s %14.2f %8.2f",
                lower(operation),
                ByteSize.format(bytes),
                seconds * 1e6,
                bytes / seconds / 1e9));
  }

  private static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
