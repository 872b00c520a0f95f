package dev.tutti.bench;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.bench.report.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Alternates encoding a record that holds a {@code double[]} with cloning that array. */
public final class ValueEncoding {
  private static final List<Integer> KIBIBYTES = List.of(8, 64, 1024, 16 * 1024);
  private static final int KIBIBYTES_PER_BATCH = 256 * 1024;

  @SuppressWarnings("ArrayRecordComponent")
  private record Field(int step, double[] values, String name) {}

  private final Communicator comm;
  private final Codec<Field> codec = Codec.of(Field.class);

  /** A field, so that the JIT cannot drop the copy. */
  private double[] copy = {};

  private ValueEncoding(Communicator comm) {
    this.comm = comm;
  }

  public static void main(String[] args) {
    Tutti.run(comm -> new ValueEncoding(comm).run());
  }

  private void run() throws Exception {
    Table table = new Table(List.of("Array", "Encoding, µs", "Copy, µs", "Ratio", "Range"));
    for (int size : KIBIBYTES) {
      double[] values = new Random(size).doubles(size * 1024L / Double.BYTES).toArray();
      Field field = new Field(1, values, "pressure");
      int calls = KIBIBYTES_PER_BATCH / size;
      // A send to no rank encodes the value, and then has nothing to do.
      Runnable encode = () -> comm.sendValue(field, codec, Communicator.NO_RANK, 0);
      table.add(
          Timing.alternate(
              comm,
              size + " KiB",
              () -> Timing.microseconds(comm, calls, encode),
              () -> Timing.microseconds(comm, calls, () -> copy = values.clone())));
      if (!Arrays.equals(comm.broadcastValue(field, codec, 0).values(), copy)) {
        throw new IllegalStateException("the array was encoded wrongly");
      }
    }
    comm.printOnce(table.toString());
  }
}
