package dev.tutti.shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.control.Budget;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.ring.RingChannels;
import dev.tutti.shm.chronicle.QueueChannels;
import java.nio.file.Path;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class BudgetTest {
  private static final long MIB = 1 << 20;
  private static final long PLENTY = 1L << 40;
  private static final Path PLACE = Path.of("place");

  @Property
  void allChannelsFitTheSettingAndTheFreeSpace(
      @ForAll boolean isRing,
      @ForAll @IntRange(min = 1, max = 100) int ranks,
      @ForAll @LongRange(max = 100 * MIB) long extraWanted,
      @ForAll @LongRange(max = 100 * MIB) long extraFree) {
    ChannelSizes sizes = isRing ? RingChannels.SIZES : QueueChannels.SIZES;
    long least = jobBytes(ranks, sizes.leastBytes());
    String setting = String.valueOf(least + extraWanted);
    int channelBytes = new Budget(sizes, ranks).channelBytes(setting, least + extraFree, PLACE);

    assertThat(channelBytes).isBetween(sizes.leastBytes(), sizes.mostBytes());
    assertThat((channelBytes - sizes.leastBytes()) % sizes.stepBytes()).isZero();
    assertThat(jobBytes(ranks, channelBytes))
        .isLessThanOrEqualTo(least + Math.min(extraWanted, extraFree));
  }

  @Example
  void theHeapNeverTakesTheChannelsRoom() {
    Budget budget = new Budget(RingChannels.SIZES, 8);
    int channelBytes = budget.channelBytes(null, 64 * MIB, PLACE);
    long left = 64 * MIB - jobBytes(8, channelBytes);

    assertThat(budget.heapBytes(null, channelBytes, 64 * MIB, true)).isEqualTo(left / 2);
    assertThat(budget.heapBytes(null, channelBytes, 64 * MIB, false)).isZero();
    assertThat(budget.heapBytes("1 MiB", channelBytes, 64 * MIB, false)).isEqualTo(MIB);
    assertThat(budget.heapBytes("1g", channelBytes, 64 * MIB, true)).isEqualTo(left);
    assertThat(budget.heapBytes("0", channelBytes, 64 * MIB, true)).isZero();
  }

  @Example
  void theDefaultGrowsWithTheRanksButLeavesHalfOfTheFreeSpace() {
    Budget budget = new Budget(RingChannels.SIZES, 40);
    assertThat(jobBytes(40, budget.channelBytes(null, PLENTY, PLACE)))
        .isBetween(310 * MIB, 320 * MIB);
    assertThat(jobBytes(40, budget.channelBytes(null, 64 * MIB, PLACE)))
        .isBetween(24 * MIB, 32 * MIB);
    assertThat(new Budget(QueueChannels.SIZES, 100).channelBytes(null, PLENTY, PLACE))
        .isEqualTo(QueueChannels.SIZES.leastBytes());
  }

  @Example
  void tooLittleSpaceIsRefusedWithTheRemedy() {
    assertThatThrownBy(() -> new Budget(QueueChannels.SIZES, 8).channelBytes(null, MIB, PLACE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("8 ranks need 7620 KiB in place, but 1 MiB is free", "tutti.dir");
  }

  @Example
  void aWrongSettingIsRefused() {
    Budget budget = new Budget(RingChannels.SIZES, 8);
    assertThatThrownBy(() -> budget.channelBytes("64k", PLENTY, PLACE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("tutti.shm.budget for 8 ranks: '64k' is below the least size, 228 KiB");
    assertThatThrownBy(() -> budget.channelBytes("lots", PLENTY, PLACE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'lots' is not a size");
  }

  private static long jobBytes(int ranks, long channelBytes) {
    return ControlFile.fileBytes(ranks) + channelBytes * ranks * (ranks - 1);
  }
}
