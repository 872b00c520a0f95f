package dev.tutti.gpu;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.tutti.TuttiException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Gives each rank a device: a pure function of what all ranks see. In rank order, each takes the
 * first device it sees that is still free on its host. If it sees none, earlier ranks move where
 * that helps. With sharing, the ranks that are left start a new round, with all devices free.
 */
final class Assignment {
  /** The devices that one rank sees, by ordinal. There is at least one. */
  record VisibleDevices(String host, List<DeviceInfo> devices) {}

  private final List<VisibleDevices> seen;
  private final Map<Integer, DeviceInfo> chosen = new TreeMap<>();
  private final Map<String, Integer> holderByUuid = new HashMap<>();

  private Assignment(List<VisibleDevices> seen) {
    this.seen = seen;
  }

  static List<Placement> of(List<VisibleDevices> seen, boolean sharing) {
    Assignment assignment = new Assignment(seen);
    IntStream.range(0, seen.size())
        .boxed()
        .collect(groupingBy(rank -> seen.get(rank).host, LinkedHashMap::new, toList()))
        .forEach((host, ranks) -> assignment.seatHost(host, ranks, sharing));
    List<Placement> placements = new ArrayList<>();
    assignment.chosen.forEach(
        (rank, device) -> placements.add(new Placement(rank, seen.get(rank).host, device)));
    return List.copyOf(placements);
  }

  private void seatHost(String host, List<Integer> ranks, boolean sharing) {
    for (List<Integer> left = seatRound(ranks); !left.isEmpty(); left = seatRound(left)) {
      if (!sharing) {
        int seated = ranks.size() - left.size();
        throw new TuttiException(
            TuttiException.Kind.TRANSPORT,
            "Gpu.open: host %s has %d ranks, but only %d GPU%s for them; start fewer there, or let them share with -Dtutti.gpu.share=true"
                .formatted(host, ranks.size(), seated, seated == 1 ? "" : "s"));
      }
    }
  }

  /** Returns the ranks that found no device. */
  private List<Integer> seatRound(List<Integer> ranks) {
    holderByUuid.clear();
    List<Integer> left = new ArrayList<>();
    for (int rank : ranks) {
      if (!seat(rank, new HashSet<>())) {
        left.add(rank);
      }
    }
    return left;
  }

  private boolean seat(int rank, Set<String> tried) {
    List<DeviceInfo> devices = seen.get(rank).devices;
    for (DeviceInfo device : devices) {
      if (!holderByUuid.containsKey(device.uuid())) {
        return take(rank, device);
      }
    }
    for (DeviceInfo device : devices) {
      Integer holder = holderByUuid.get(device.uuid());
      if (holder != null && tried.add(device.uuid()) && seat(holder, tried)) {
        return take(rank, device);
      }
    }
    return false;
  }

  private boolean take(int rank, DeviceInfo device) {
    holderByUuid.put(device.uuid(), rank);
    chosen.put(rank, device);
    return true;
  }
}
