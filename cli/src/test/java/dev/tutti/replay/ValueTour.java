package dev.tutti.replay;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A program that uses every ready codec, and the collectives that came with them. The journal in
 * {@code journals/v2-values} is a run of it, so its calls and types must never change.
 */
final class ValueTour {
  static final int RANKS = 3;

  private sealed interface Item {}

  private record Scalars(boolean z, byte b, char c, short s, int i, long l, float f, Double d)
      implements Item {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Vectors(boolean[] flags, double[] values, String[] names) implements Item {}

  private record Pair<A, B>(A first, B second) {}

  private record Groups(
      Set<Pair<Integer, DayOfWeek>> days,
      Map<String, Duration> times,
      Optional<Item> next,
      OptionalInt count)
      implements Item {}

  private static final Codec<Duration> DURATION =
      Codec.of((time, out) -> out.writeLong(time.toNanos()), in -> Duration.ofNanos(in.readLong()));
  private static final Codec<List<Item>> ITEMS =
      Codec.listOf(Codec.of(Item.class, Map.of(Duration.class, DURATION)));

  private ValueTour() {}

  /** Returns what the rank learns. */
  static List<String> run(Supplier<Communicator> open) {
    try (Communicator comm = open.get()) {
      List<String> seen = new ArrayList<>();
      List<List<Item>> parcels =
          IntStream.range(0, RANKS).mapToObj(to -> parcel(10 * comm.rank() + to)).toList();
      seen.add(summary(comm.scatterValues(parcels, ITEMS, 1)));
      comm.alltoallValues(parcels, ITEMS).forEach(parcel -> seen.add(summary(parcel)));
      String name = "r" + comm.rank();
      seen.add(comm.allreduceValues(name, Codec.STRING, ValueTour::bracket));
      seen.add(comm.reduceValues(name, Codec.STRING, ValueTour::bracket, 2).orElse("nothing"));
      return seen;
    }
  }

  private static List<Item> parcel(int number) {
    return List.of(
        new Scalars(true, (byte) 1, 'é', (short) 2, number, -4, 0.5f, null),
        new Vectors(new boolean[] {true}, new double[] {number, -0.0}, new String[] {"a"}),
        new Groups(
            Set.of(new Pair<>(2, DayOfWeek.MONDAY), new Pair<>(1, DayOfWeek.FRIDAY)),
            Map.of("b", Duration.ZERO, "a", Duration.ofSeconds(number)),
            Optional.empty(),
            OptionalInt.of(number)));
  }

  private static String summary(List<Item> parcel) {
    return ((Vectors) parcel.get(1)).values[0] + " " + ((Groups) parcel.get(2)).times;
  }

  private static String bracket(String left, String right) {
    return "(" + left + " " + right + ")";
  }
}
