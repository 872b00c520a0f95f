package dev.tutti.cli.bench;

import dev.tutti.Communicator;
import dev.tutti.spi.ByteSize;
import java.util.Locale;

/** Prints the figures from rank 0, as a table or as the C program does. */
record Printer(Communicator comm, BenchOptions options) {
  void heading() {
    if (options.format() == BenchOptions.Format.TABLE) {
      String transport = comm.transport().name();
      print(
          "%d ranks on %s, %s memory%s%s%s",
          comm.size(),
          transport,
          lower(options.memory()),
          options.rewrite() ? ", inputs rewritten" : "",
          options.warmAll() ? ", every span kind and op warmed" : "",
          transport.equals("sim") ? ", virtual time" : "");
      print("%-10s %8s %14s %12s %8s", "operation", "size", "microseconds", "per second", "GB/s");
    }
  }

  void row(TimedCall operation, int bytes, long movedBytes, double seconds) {
    if (options.format() == BenchOptions.Format.PLAIN) {
      print("%s %d %.3f", lower(operation), bytes, seconds * 1e6);
    } else {
      print(
          "%-10s %8s %14.2f %,12.0f %8.2f",
          lower(operation),
          ByteSize.format(bytes),
          seconds * 1e6,
          1 / seconds,
          movedBytes / seconds / 1e9);
    }
  }

  static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void print(String format, Object... values) {
    comm.printOnce(String.format(Locale.ROOT, format, values));
  }
}
