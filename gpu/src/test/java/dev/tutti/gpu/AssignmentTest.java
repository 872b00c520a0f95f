package dev.tutti.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.gpu.Assignment.VisibleDevices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

@PropertyDefaults(tries = 300)
class AssignmentTest {
  @Property
  void aRankTakesTheDeviceOfItsPositionOnItsHostAndSharingWrapsRound(
      @ForAll @Size(min = 1, max = 20) List<@IntRange(max = 3) Integer> hosts,
      @ForAll @IntRange(min = 1, max = 8) int devices) {
    List<Integer> all = IntStream.range(0, devices).boxed().toList();
    List<Placement> placements =
        Assignment.of(hosts.stream().map(host -> visible(host, all)).toList(), true);
    for (int rank = 0; rank < hosts.size(); rank++) {
      int position = Collections.frequency(hosts.subList(0, rank), hosts.get(rank));
      assertThat(placements.get(rank).rank()).isEqualTo(rank);
      assertThat(placements.get(rank).device().ordinal()).isEqualTo(position % devices);
    }
  }

  @Property
  void ranksGetDevicesOfTheirOwnExactlyWhenThatIsPossible(
      @ForAll("seen") List<VisibleDevices> seen) {
    List<Placement> shared = Assignment.of(seen, true);
    shared.forEach(each -> assertThat(seen.get(each.rank()).devices()).contains(each.device()));
    if (canSeat(seen, new HashSet<>())) {
      assertThat(Assignment.of(seen, false)).isEqualTo(shared);
      assertThat(shared.stream().map(each -> each.device().uuid())).doesNotHaveDuplicates();
    } else {
      assertThatThrownBy(() -> Assignment.of(seen, false)).hasMessageContaining("but only");
    }
  }

  @Example
  void ranksThatEachSeeOneDeviceAreToldApartByUuid() {
    assertThat(Assignment.of(List.of(visible(0, List.of(5)), visible(0, List.of(2))), false))
        .extracting(each -> each.device().ordinal() + " " + each.device().uuid())
        .containsExactly("0 GPU-0-5", "0 GPU-0-2");
    assertThatThrownBy(() -> Assignment.of(Collections.nCopies(2, visible(0, List.of(5))), false))
        .hasMessageContaining("host node0 has 2 ranks, but only 1 GPU for them");
  }

  @Example
  void theErrorNamesTheHostThatHasTooFew() {
    List<VisibleDevices> seen = new ArrayList<>(Collections.nCopies(2, visible(0, List.of(0, 1))));
    seen.addAll(Collections.nCopies(5, visible(7, List.of(0, 1, 2))));
    assertThatThrownBy(() -> Assignment.of(seen, false))
        .hasMessageContaining("host node7 has 5 ranks, but only 3 GPUs")
        .hasMessageContaining("tutti.gpu.share");
  }

  @Provide
  Arbitrary<List<VisibleDevices>> seen() {
    Arbitrary<List<Integer>> visible =
        Arbitraries.integers().between(0, 3).list().uniqueElements().ofMinSize(1).ofMaxSize(3);
    return Combinators.combine(Arbitraries.integers().between(0, 1), visible)
        .as(AssignmentTest::visible)
        .list()
        .ofMinSize(1)
        .ofMaxSize(7);
  }

  private static VisibleDevices visible(int host, List<Integer> devices) {
    return new VisibleDevices(
        "node" + host,
        IntStream.range(0, devices.size())
            .mapToObj(i -> new DeviceInfo(i, "test", "GPU-" + host + "-" + devices.get(i)))
            .toList());
  }

  private static boolean canSeat(List<VisibleDevices> seen, Set<String> taken) {
    if (seen.isEmpty()) {
      return true;
    }
    for (DeviceInfo device : seen.getFirst().devices()) {
      if (taken.add(device.uuid())) {
        if (canSeat(seen.subList(1, seen.size()), taken)) {
          return true;
        }
        taken.remove(device.uuid());
      }
    }
    return false;
  }
}
