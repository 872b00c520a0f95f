package dev.tutti.simulator.job;

import dev.tutti.simulator.run.Rank;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Standard input, which only rank 0 gets. If it is repeated, each run's rank 0 gets all of it. */
final class RootInput extends InputStream {
  private final InputStream in;
  private final boolean repeated;
  private byte[] seen = new byte[0];
  private int seenBytes;
  private int position;
  private @Nullable Rank reader;

  RootInput(InputStream in, boolean repeated) {
    this.in = in;
    this.repeated = repeated;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    // Outside the lock, which a thread of rank 0 holds while it waits for input.
    return isOtherRank() ? -1 : readAsRoot(bytes, offset, length);
  }

  @Override
  public int available() throws IOException {
    // Repeated runs must not differ by how much has arrived.
    return isOtherRank() || repeated ? 0 : in.available();
  }

  private static boolean isOtherRank() {
    Rank rank = Rank.current();
    return rank != null && rank.number > 0;
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized int readAsRoot(byte[] bytes, int offset, int length) throws IOException {
    Rank rank = Rank.current();
    if (rank != reader) {
      reader = rank;
      position = 0;
    }
    if (position < seenBytes) {
      int count = Math.min(length, seenBytes - position);
      System.arraycopy(seen, position, bytes, offset, count);
      position += count;
      return count;
    }
    int count = in.read(bytes, offset, length);
    if (repeated && count > 0) {
      if (seenBytes + count > seen.length) {
        seen = Arrays.copyOf(seen, 2 * (seenBytes + count));
      }
      System.arraycopy(bytes, offset, seen, seenBytes, count);
      seenBytes += count;
      position = seenBytes;
    }
    return count;
  }
}
