package dev.tutti.bench.report;

import java.util.List;
import java.util.stream.Stream;

/** One operation at one size, which is in bytes, or in steps for a whole program. */
record Cell(String operation, int size) {
  static final Cell BARRIER = new Cell("barrier", 0);

  /** The 21 cells of the C program. */
  static final List<Cell> BASELINE =
      Stream.concat(
              Stream.of(BARRIER),
              Stream.of("pingpong", "allreduce", "broadcast", "alltoallv")
                  .flatMap(operation ->
                      Stream.of(8, 1 << 10, 64 << 10, 1 << 20, 16 << 20)
                          .map(bytes -> new Cell(operation, bytes))))
          .toList();

  @Override
  public String toString() {
    if (size == 0) {
      return operation;
    }
    if (WholePrograms.measures(operation)) {
      return operation + " at " + WholePrograms.inWords(size);
    }
    int unit = Math.min(2, Integer.numberOfTrailingZeros(size) / 10);
    return "%s %s %s"
        .formatted(operation, size >> (10 * unit), List.of("B", "KiB", "MiB").get(unit));
  }
}
