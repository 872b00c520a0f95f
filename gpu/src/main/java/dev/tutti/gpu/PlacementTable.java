package dev.tutti.gpu;

import dev.tutti.Communicator;
import dev.tutti.TuttiException;
import dev.tutti.gpu.Assignment.VisibleDevices;
import dev.tutti.gpu.Route.Path;
import dev.tutti.gpu.cuda.Device;
import dev.tutti.gpu.cuda.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where all ranks and their devices are. If one rank has no device, all get the same error. */
final class PlacementTable {
  // A rank's report is these fields, and then each device's name and UUID.
  private static final int HOST = 0;
  private static final int SHARING = 1;
  private static final int PROBLEM = 2;
  private static final int DEVICES = 3;
  private static final String SEPARATOR = "\0";

  final List<Placement> placements;
  final Placement own;

  private final List<DeviceInfo> visible;
  private final Path fastestPath;

  PlacementTable(Communicator comm, GpuOptions options) {
    List<VisibleDevices> seen = new ArrayList<>();
    boolean sharing = true;
    for (String report : comm.allgatherStrings(report(comm.hostName(), options))) {
      String[] fields = report.split(SEPARATOR, -1);
      seen.add(visibleIn(seen.size(), fields));
      sharing &= Boolean.parseBoolean(fields[SHARING]);
    }
    placements = Assignment.of(seen, sharing);
    own = placements.get(comm.rank());
    visible = seen.get(comm.rank()).devices();
    fastestPath = options.fastestPath();
  }

  /** Collectively opens each rank's device. If one rank cannot, all get the same error. */
  Device openDevice(Communicator comm) {
    Optional<Device> device = Optional.empty();
    String problem = "";
    try {
      device = Optional.of(new Device(own.device().ordinal(), own.rank()));
    } catch (TuttiException e) {
      problem =
          "Gpu.open: rank %d on %s cannot use GPU %d: %s"
              .formatted(own.rank(), own.host(), own.device().ordinal(), e.getMessage());
    }
    for (String reported : comm.allgatherStrings(problem)) {
      if (!reported.isEmpty()) {
        device.ifPresent(Device::close);
        throw new TuttiException(TuttiException.Kind.TRANSPORT, reported);
      }
    }
    return device.orElseThrow();
  }

  /** Empty if the rank's device is on this host, but hidden from this process. */
  Optional<Boolean> reachesPeerToPeer(int rank) {
    Placement other = placements.get(rank);
    if (!other.host().equals(own.host())) {
      return Optional.of(false);
    }
    int mine = own.device().ordinal();
    return visible.stream()
        .filter(device -> device.uuid().equals(other.device().uuid()))
        .findAny()
        .map(theirs -> theirs.ordinal() == mine || Driver.canAccessPeer(mine, theirs.ordinal()));
  }

  /** The route to try first. */
  Route expectedRoute(int rank) {
    if (!placements.get(rank).host().equals(own.host())) {
      return new Route(Path.TRANSPORT, "the rank is on another host");
    }
    if (fastestPath != Path.DIRECT) {
      return new Route(fastestPath, "tutti.gpu.path is " + fastestPath);
    }
    return reachesPeerToPeer(rank).orElse(true)
        ? new Route(Path.DIRECT, "CUDA IPC")
        : new Route(Path.SHARED, "the two GPUs have no peer access");
  }

  private static String report(String host, GpuOptions options) {
    List<String> fields = new ArrayList<>(List.of(host, Boolean.toString(options.sharing()), ""));
    try {
      Driver.devices().forEach(device -> fields.addAll(List.of(device.name(), device.uuid())));
    } catch (TuttiException e) {
      fields.set(PROBLEM, "" + e.getMessage());
    }
    return String.join(SEPARATOR, fields);
  }

  private static VisibleDevices visibleIn(int rank, String[] fields) {
    if (fields.length == DEVICES) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT,
          "Gpu.open: rank %d on %s has no GPU: %s".formatted(rank, fields[HOST], fields[PROBLEM]));
    }
    List<DeviceInfo> devices = new ArrayList<>();
    for (int i = DEVICES; i < fields.length; i += 2) {
      devices.add(new DeviceInfo(devices.size(), fields[i], fields[i + 1]));
    }
    return new VisibleDevices(fields[HOST], devices);
  }
}
