package dev.tutti.sharedmemory.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.channel.FrameReader;
import dev.tutti.sharedmemory.channel.FrameWriter;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The ring is free of data races under release and acquire alone, which is all that Arm gives. */
class MemoryOrderTest {
  private static final int WRITER = 0;
  private static final int READER = 1;
  private static final int TURNS = 2000;

  @Test
  void noInterleavingHasARace() throws Exception {
    WatchedRings rings = new WatchedRings(WatchedRings.NONE);
    for (int seed = 0; seed < 40; seed++) {
      assertThat(framesThrough(rings, seed)).isGreaterThan(TURNS / 10);
    }
  }

  @Test
  void everyReleaseAndAcquireIsNeeded() throws Exception {
    WatchedRings whole = new WatchedRings(WatchedRings.NONE);
    framesThrough(whole, 0);
    assertThat(whole.orderedAccesses).hasSize(6);
    for (int access = 0; access < whole.orderedAccesses.size(); access++) {
      WatchedRings weakened = new WatchedRings(access);
      assertThatThrownBy(() -> framesThrough(weakened, 0), whole.orderedAccesses.get(access))
          .hasMessageContaining("races at offset");
    }
  }

  /** Lets the two ends take random turns, and counts the frames that arrive. */
  private static long framesThrough(WatchedRings rings, int seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    RaceDetector detector = new RaceDetector();
    try (ChannelFixture channels = new ChannelFixture(rings, 4096 << (seed % 3))) {
      FrameWriter writer = channels.create(0, 1);
      FrameReader reader = channels.open(0, 1);
      return ScopedValue.where(RaceDetector.CURRENT, detector)
          .call(() -> {
            long written = 0;
            long read = 0;
            for (int turn = 0; turn < TURNS; ) {
              detector.process = random.nextBoolean() ? WRITER : READER;
              int mostBytes = random.nextBoolean() ? 48 : channels.maxPayloadBytes();
              for (int burst = random.nextInt(1 << random.nextInt(6));
                  burst >= 0;
                  burst--, turn++) {
                if (detector.process == WRITER) {
                  written +=
                      write(writer, detector, written, random.nextInt(mostBytes + 1)) ? 1 : 0;
                } else {
                  read += read(reader, detector, read) ? 1 : 0;
                }
              }
            }
            return read;
          });
    }
  }

  private static boolean write(FrameWriter writer, RaceDetector detector, long number, int bytes) {
    long offset = writer.claim(bytes);
    if (offset == FrameWriter.NO_ROOM) {
      return false;
    }
    for (long at = 0; at < bytes; at += Long.BYTES) {
      detector.write(offset + at, false);
    }
    writer.publish(0, number, ~number);
    return true;
  }

  private static boolean read(FrameReader reader, RaceDetector detector, long number) {
    if (!reader.hasFrame()) {
      return false;
    }
    assertThat(new long[] {reader.first(), reader.second()}).containsExactly(number, ~number);
    for (long at = 0; at < reader.payloadBytes(); at += Long.BYTES) {
      detector.read(reader.payloadOffset() + at, false);
    }
    reader.release();
    return true;
  }
}
