package dev.tutti.sharedmemory.channel;

import static dev.tutti.sharedmemory.channel.NumberedFrames.tryRead;
import static dev.tutti.sharedmemory.channel.NumberedFrames.tryWrite;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntPredicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** What every kind of channel must do. */
@SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
public abstract class ChannelContract {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int LAPS = 12;

  private final ChannelFixture.Kind kind;
  private final ChannelSizes sizes;

  protected ChannelContract(ChannelFixture.Kind kind, ChannelSizes sizes) {
    this.kind = kind;
    this.sizes = sizes;
  }

  @Provide
  protected Arbitrary<List<Integer>> payloadSizes() {
    Arbitrary<Integer> bytes =
        Arbitraries.oneOf(
            Arbitraries.integers().between(0, 130), Arbitraries.integers().between(0, 40_000));
    return bytes.list().ofMinSize(1).ofMaxSize(20);
  }

  @Property(tries = 25, shrinking = ShrinkingMode.OFF)
  protected void framesCrossThreadsWholeAndInOrder(
      @ForAll("payloadSizes") List<Integer> pattern, @ForAll @IntRange(max = 600_000) int share)
      throws Exception {
    int channelBytes = sizes.fit(share);
    try (ChannelFixture channels = new ChannelFixture(kind, channelBytes);
        ExecutorService thread = Executors.newSingleThreadExecutor()) {
      List<Integer> bytes = capped(pattern, channels);
      int patternBytes = bytes.stream().mapToInt(payload -> payload + 64).sum();
      int frames = Math.ceilDiv(LAPS * channelBytes, patternBytes) * bytes.size();
      FrameWriter writer = channels.create(0, 1);
      Future<?> writing =
          thread.submit(() -> repeat(frames, n -> tryWrite(writer, n, at(bytes, n))));
      FrameReader reader = channels.open(0, 1);
      repeat(frames, n -> tryRead(reader, n, at(bytes, n)));
      writing.get();
      assertThat(reader.hasFrame()).isFalse();
    }
  }

  @Property(tries = 25)
  protected void writerStopsAtTheChannelsSizeAndResumesOnceDrained(
      @ForAll("payloadSizes") List<Integer> pattern) throws Exception {
    try (ChannelFixture channels = new ChannelFixture(kind, sizes.leastBytes())) {
      List<Integer> bytes = capped(pattern, channels);
      FrameWriter writer = channels.create(0, 1);
      FrameReader reader = channels.open(0, 1);
      int written = 0;
      int read = 0;
      for (int lap = 0; lap < LAPS; lap++) {
        long unreadBytes = 0;
        while (tryWrite(writer, written, at(bytes, written))) {
          unreadBytes += 2 * Long.BYTES + at(bytes, written++);
          assertThat(unreadBytes).isLessThan(sizes.leastBytes());
        }
        assertThat(written).isGreaterThan(read);
        while (tryRead(reader, read, at(bytes, read))) {
          read++;
        }
        assertThat(read).isEqualTo(written);
      }
    }
  }

  @Example
  protected void unpublishedClaimsLeaveNoTrace() throws Exception {
    try (ChannelFixture channels = new ChannelFixture(kind, sizes.leastBytes())) {
      FrameWriter writer = channels.create(0, 1);
      FrameReader reader = channels.open(0, 1);
      int longest = channels.maxPayloadBytes();
      for (int n = 0; n < 100; n++) {
        writer.memory().asSlice(writer.claim(longest), longest).fill((byte) 7);
        assertThat(reader.hasFrame()).isFalse();
        assertThat(tryWrite(writer, n, longest * n / 100)).isTrue();
        assertThat(tryRead(reader, n, longest * n / 100)).isTrue();
      }
    }
  }

  @Example
  protected void interruptsBreakNothingAndAreKept() throws Exception {
    try (ChannelFixture channels = new ChannelFixture(kind, sizes.leastBytes())) {
      boolean isStillInterrupted;
      Thread.currentThread().interrupt();
      try {
        FrameWriter writer = channels.create(0, 1);
        FrameReader reader = channels.open(0, 1);
        for (int n = 0; n < 100; n++) {
          assertThat(tryWrite(writer, n, channels.maxPayloadBytes())).isTrue();
          assertThat(tryRead(reader, n, channels.maxPayloadBytes())).isTrue();
        }
      } finally {
        isStillInterrupted = Thread.interrupted();
      }
      assertThat(isStillInterrupted).isTrue();
    }
  }

  private static List<Integer> capped(List<Integer> pattern, Channels channels) {
    return pattern.stream().map(bytes -> Math.min(bytes, channels.maxPayloadBytes())).toList();
  }

  private static int at(List<Integer> pattern, int number) {
    return pattern.get(number % pattern.size());
  }

  private static void repeat(int frames, IntPredicate attempt) {
    Instant deadline = Instant.now().plus(PATIENCE);
    for (int n = 0; n < frames; n++) {
      while (!attempt.test(n)) {
        if (Instant.now().isAfter(deadline)) {
          throw new AssertionError("stuck at frame " + n + " of " + frames);
        }
        Thread.yield();
      }
    }
  }
}
