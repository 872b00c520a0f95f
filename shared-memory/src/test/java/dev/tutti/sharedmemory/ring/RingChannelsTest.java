package dev.tutti.sharedmemory.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.sharedmemory.channel.ChannelContract;
import dev.tutti.sharedmemory.protocol.RandomTraffic;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RingChannelsTest extends ChannelContract {
  RingChannelsTest() {
    super(RingChannels::new, RingChannels.SIZES);
  }

  @Example
  void stampsTellLapsApartWhenTheSequenceOverflows() {
    for (long frame = (1L << 32) - 20; frame < (1L << 32) + 20; frame++) {
      long stamp = RingLayout.stamp(frame, 255, 32_768);
      assertThat(RingLayout.isStampOf(frame, stamp)).isTrue();
      assertThat(RingLayout.isStampOf(frame + 16, stamp)).isFalse();
      assertThat(RingLayout.kind(stamp)).isEqualTo(255);
      assertThat(RingLayout.payloadBytes(stamp)).isEqualTo(32_768);
    }
  }

  @Property(tries = 100)
  void randomTrafficArrivesInOrder(@ForAll long seed) throws Exception {
    RandomTraffic.exchange(RingChannels::new, RingChannels.SIZES, new Random(seed));
  }
}
