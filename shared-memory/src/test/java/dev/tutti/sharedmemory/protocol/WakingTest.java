package dev.tutti.sharedmemory.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Span;
import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.ring.RingChannels;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whatever gives a peer a frame, or room for one, ends its sleep. */
class WakingTest {
  private static final int RING_BYTES = RingChannels.SIZES.leastBytes();

  private final ChannelFixture channels = new ChannelFixture(RingChannels::new, RING_BYTES);
  private final ControlFile control =
      ControlFile.create(channels.directory, 2, RING_BYTES, channels.arena);
  private final Endpoint sender = new Endpoint(0, control, channels);
  private final Endpoint receiver = new Endpoint(1, control, channels);

  WakingTest() throws IOException {}

  @AfterEach
  void removeFiles() throws Exception {
    channels.close();
  }

  @Test
  void eachStepOfALongMessageWakesTheOtherEnd() {
    assertWakes(receiver, () -> sender.offer(Parcel.to(1, 0, 100 * RING_BYTES)));
    receiver.poll();
    assertWakes(sender, () -> receiver.fetch(receiver.arrivals.getFirst()));
    assertWakes(receiver, sender::poll);
    assertWakes(sender, receiver::poll);
  }

  @Test
  void aShortMessageWakesOnEitherPath() {
    Span data = Span.of(new int[1]);
    assertWakes(receiver, () -> sender.send(Parcel.to(1, 0, 8)));
    receiver.poll();
    assertWakes(
        receiver, () -> assertThat(sender.transport.to(1).trySend(5, 6, data, 0, 1)).isTrue());
    assertWakes(
        sender, () -> assertThat(receiver.transport.to(0).tryReceive(5, 6, data, 0, 1, 1)).isOne());
  }

  private void assertWakes(Endpoint asleep, Runnable action) {
    int rank = asleep.transport.rank();
    control.setAsleep(rank, true);
    action.run();
    assertThat(control.isAsleep(rank)).isFalse();
  }
}
