package dev.tutti.sharedmemory.channel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;

/** Writes and checks frames whose every part follows from their number. */
public final class NumberedFrames {
  private static final int SHIFTS = 4093;
  private static final byte[] NOISE = new byte[SHIFTS + 32 * 1024];

  static {
    new Random(1).nextBytes(NOISE);
  }

  private NumberedFrames() {}

  public static boolean tryWrite(FrameWriter writer, int number, int bytes) {
    long offset = writer.claim(bytes);
    if (offset == FrameWriter.NO_ROOM) {
      return false;
    }
    assertThat(offset % Long.BYTES).isZero();
    MemorySegment.copy(NOISE, number % SHIFTS, writer.memory(), JAVA_BYTE, offset, bytes);
    writer.publish(number % 256, number, ~number);
    return true;
  }

  public static boolean tryRead(FrameReader reader, int number, int bytes) {
    if (!reader.hasFrame()) {
      return false;
    }
    byte[] payload =
        reader.memory().asSlice(reader.payloadOffset(), reader.payloadBytes()).toArray(JAVA_BYTE);
    int shift = number % SHIFTS;
    assertThat(new long[] {reader.kind(), reader.first(), reader.second(), payload.length})
        .isEqualTo(new long[] {number % 256, number, ~number, bytes});
    assertThat(Arrays.mismatch(payload, 0, bytes, NOISE, shift, shift + bytes)).isEqualTo(-1);
    reader.release();
    return true;
  }
}
