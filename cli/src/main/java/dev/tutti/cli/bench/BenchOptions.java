package dev.tutti.cli.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * What to measure, as it travels from the command to the ranks.
 *
 * @param rewrite whether each call's input is written anew, within the timed loop
 * @param warmAll whether every span kind, element type and op is used first
 */
public record BenchOptions(
    Memory memory,
    Format format,
    List<TimedCall> operations,
    List<Integer> sizesInBytes,
    boolean rewrite,
    boolean warmAll) {
  /** Where the data lives. */
  public enum Memory {
    HEAP,
    NATIVE,
    SHARED,
    DEVICE
  }

  /** How the figures are printed. */
  public enum Format {
    TABLE,
    PLAIN
  }

  /** The arguments of {@link Benchmark#main}. */
  public List<String> toArguments() {
    return List.of(
        memory.name(),
        format.name(),
        commas(operations),
        commas(sizesInBytes),
        String.valueOf(rewrite),
        String.valueOf(warmAll));
  }

  static BenchOptions fromArguments(String[] args) {
    return new BenchOptions(
        Memory.valueOf(args[0]),
        Format.valueOf(args[1]),
        Stream.of(args[2].split(",")).map(TimedCall::valueOf).toList(),
        Stream.of(args[3].split(",")).map(Integer::valueOf).toList(),
        Boolean.parseBoolean(args[4]),
        Boolean.parseBoolean(args[5]));
  }

  private static String commas(List<?> values) {
    return values.stream().map(Object::toString).collect(joining(","));
  }
}
