package dev.tutti.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.huge.HugeReduction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Two ranks reduce more than 2^31 bytes, check every one, and print their peak memory. */
public final class HugeJob {
  private static final long LENGTH = (1L << 31) + 12_345_678;
  private static final long CHUNK_BYTES = 4 << 20;
  private static final long MOST_GROWTH_MIB = 200;

  // The period is prime, so an offset that wraps or a chunk in the wrong place shows.
  private static final int PERIOD = 1_000_003;

  private HugeJob() {}

  public static void main(String[] args) {
    Tutti.run(comm -> {
      Span data = comm.allocateBytes(LENGTH);
      IntUnaryOperator mine = i -> input(comm.rank(), i);
      fill(data, mine);
      long before = peakMebibytes();
      long[] reached = {0};
      HugeReduction huge =
          HugeReduction.inChunksOf(CHUNK_BYTES).reportingTo((done, _) -> reached[0] = done);

      huge.reduce(comm, data, Op.MAX, 1);
      verify(data, comm.rank() == 1 ? i -> Math.max(input(0, i), input(1, i)) : mine);
      fill(data, mine);
      huge.allreduce(comm, data, Op.SUM);
      verify(data, i -> input(0, i) + input(1, i));

      long peak = peakMebibytes();
      assertThat(reached[0]).isEqualTo(LENGTH);
      assertThat(peak - before).isLessThan(MOST_GROWTH_MIB);
      System.out.printf(
          "%s rank %d verified %d MiB; peak memory %d MiB before, %d MiB after%n",
          comm.transport().name(), comm.rank(), LENGTH >> 20, before, peak);
    });
  }

  private static int input(int rank, int index) {
    return (byte) (((index + 1) * (0x9e3779b1 + 2_000_006 * rank)) >> 20);
  }

  private static void fill(Span data, IntUnaryOperator values) {
    Span period = period(values);
    for (long at = 0; at < LENGTH; at += PERIOD) {
      long count = Math.min(PERIOD, LENGTH - at);
      period.slice(0, count).copyTo(data.slice(at, count));
    }
  }

  private static void verify(Span data, IntUnaryOperator values) {
    Span period = period(values);
    for (long at = 0; at < LENGTH; at += PERIOD) {
      long count = Math.min(PERIOD, LENGTH - at);
      long mismatch = data.slice(at, count).segment().mismatch(period.slice(0, count).segment());
      assertThat(mismatch).as("first wrong byte after %d", at).isEqualTo(-1);
    }
  }

  private static Span period(IntUnaryOperator values) {
    byte[] bytes = new byte[PERIOD];
    for (int i = 0; i < PERIOD; i++) {
      bytes[i] = (byte) values.applyAsInt(i);
    }
    return Span.of(bytes);
  }

  private static long peakMebibytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
        .findFirst()
        .orElseThrow();
  }
}
