package dev.tutti.examples;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.toolkit.tasks.TaskPool;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A parameter sweep: {@code tutti example -n 4 sweep} finds the angle at which a ball flies
 * furthest, for several strengths of air drag.
 *
 * <p>A steep throw takes a hundred times as long to simulate as a flat one, so equal shares would
 * leave ranks idle. The results come in order, so any rank count prints the same.
 */
public final class Sweep {
  private static final List<Double> DRAGS = List.of(0.0, 0.005, 0.02, 0.1);
  private static final double SPEED = 30;
  private static final double GRAVITY = 9.81;
  private static final double TIME_STEP = 2e-5;

  /** The drag is per metre. */
  record Throw(double drag, double degrees) {}

  record Landing(Throw start, double metres) {}

  private Sweep() {}

  /** Takes {@code --angles COUNT}. */
  public static void main(String[] args) {
    Tutti.run(comm -> {
      int angles =
          new Options(comm, args, Map.of("--angles", "179")).number("--angles", 1, 10_000_000);
      for (Landing best : furthest(comm, angles)) {
        System.out.printf(
            Locale.ROOT,
            "drag %.3f: %5.2f m at %.2f degrees%n",
            best.start().drag(),
            best.metres(),
            best.start().degrees());
      }
    });
  }

  /** One for each drag on rank 0, and none elsewhere. */
  static List<Landing> furthest(Communicator comm, int angles) {
    Stream<Throw> all =
        IntStream.range(0, DRAGS.size() * angles)
            .mapToObj(
                i -> new Throw(DRAGS.get(i / angles), 90.0 * (i % angles + 1) / (angles + 1)));
    Map<Double, Landing> best = new TreeMap<>();
    TaskPool.of(Codec.of(Throw.class), Codec.of(Landing.class), Sweep::fly)
        .withProgressBar()
        .run(
            comm,
            tasks ->
                tasks
                    .map(all)
                    .forEach(next -> best.merge(next.start().drag(), next, Sweep::further)));
    return List.copyOf(best.values());
  }

  private static Landing further(Landing one, Landing other) {
    return other.metres() > one.metres() ? other : one;
  }

  private static Landing fly(Throw start) {
    double forward = SPEED * StrictMath.cos(Math.toRadians(start.degrees()));
    double upward = SPEED * StrictMath.sin(Math.toRadians(start.degrees()));
    double metres = 0;
    for (double height = 0; height >= 0; height += upward * TIME_STEP) {
      double braking = start.drag() * Math.sqrt(forward * forward + upward * upward);
      forward -= braking * forward * TIME_STEP;
      upward -= (braking * upward + GRAVITY) * TIME_STEP;
      metres += forward * TIME_STEP;
    }
    return new Landing(start, metres);
  }
}
