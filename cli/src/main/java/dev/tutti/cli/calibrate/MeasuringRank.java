package dev.tutti.cli.calibrate;

import dev.tutti.Communicator;
import dev.tutti.Tutti;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ranks' side of {@code tutti calibrate}. The trials take turns in short batches, so that a
 * machine whose speed changes treats them all alike, and each gives its median.
 */
public final class MeasuringRank {
  private static final double BATCH_SECONDS = 0.002;
  private static final int MOST_ROUNDS = 10_000;
  private static final int LEAST_PASSES = 3;

  /** One trial on this rank, which stands by if it has no part. */
  private static final class Timer {
    final Trial trial;
    final @Nullable Communicator comm;
    final Runnable round;
    final List<Double> seconds = new ArrayList<>();

    Timer(Trial trial, @Nullable Communicator comm) {
      this.trial = trial;
      this.comm = comm;
      round = comm == null ? () -> {} : trial.workload().prepare(comm);
    }

    void batch() {
      if (comm != null) {
        double rounds = seconds.isEmpty() ? 1 : BATCH_SECONDS / seconds.getLast();
        seconds.add(Workload.time(comm, round, Math.clamp((long) rounds, 3, MOST_ROUNDS)));
      }
    }

    /** The first half of the batches warms the JIT up. */
    double median() {
      List<Double> warm = seconds.stream().skip(seconds.size() / 2).sorted().toList();
      return warm.get(warm.size() / 2);
    }
  }

  private MeasuringRank() {}

  /** Takes the seconds to go on for, and whether to time the trials of the check too. */
  public static void main(String[] args) {
    Tutti.run(world ->
        measure(world, Double.parseDouble(args[0]), Boolean.parseBoolean(args[1]))
            .ifPresent(measured -> System.out.println(measured.toLine())));
  }

  /** Only rank 0 gets the result. */
  static Optional<Measurements> measure(Communicator world, double seconds, boolean checks) {
    List<String> hosts = world.allgatherStrings(world.hostName());
    List<Integer> local = ranksOn(hosts, hosts.getFirst());
    List<Integer> remote =
        hosts.stream()
            .filter(host -> !host.equals(hosts.getFirst()))
            .findFirst()
            .map(host -> ranksOn(hosts, host))
            .orElse(List.of());
    int pairs = Math.min(local.size(), remote.size());
    Map<Trial.Ranks, List<Integer>> members = new EnumMap<>(Trial.Ranks.class);
    members.put(Trial.Ranks.ONE, List.of(0));
    if (local.size() > 1) {
      members.put(Trial.Ranks.LOCAL_PAIR, local.subList(0, 2));
    }
    if (pairs > 0) {
      members.put(Trial.Ranks.REMOTE_PAIR, List.of(0, remote.getFirst()));
    }
    if (pairs > 1) {
      members.put(
          Trial.Ranks.TWO_HOSTS,
          Stream.concat(local.stream().limit(pairs), remote.stream().limit(pairs)).toList());
    }
    members.put(Trial.Ranks.ALL, IntStream.range(0, world.size()).boxed().toList());

    List<Trial> trials = new ArrayList<>(Trial.forFit());
    trials.addAll(checks ? Trial.forCheck() : List.of());
    List<Timer> timers = new ArrayList<>();
    members.forEach((ranks, list) -> {
      int place = list.indexOf(world.rank());
      Communicator comm = world.split(place < 0 ? 1 : 0, place);
      trials.stream()
          .filter(trial -> trial.ranks() == ranks)
          .forEach(trial -> timers.add(new Timer(trial, place < 0 ? null : comm)));
    });
    double end = world.time() + seconds;
    for (int pass = 0;
        pass < LEAST_PASSES || world.broadcast(world.time() < end ? 1 : 0, 0) == 1;
        pass++) {
      for (Timer timer : timers) {
        timer.batch();
        world.barrier();
      }
    }
    if (!world.isRoot()) {
      return Optional.empty();
    }
    Map<String, Double> medians = new HashMap<>();
    timers.forEach(timer -> medians.put(timer.trial.key(), timer.median()));
    return Optional.of(new Measurements(medians, world.size(), local.size(), 2 * pairs));
  }

  private static List<Integer> ranksOn(List<String> hosts, String host) {
    return IntStream.range(0, hosts.size())
        .filter(rank -> hosts.get(rank).equals(host))
        .boxed()
        .toList();
  }
}
