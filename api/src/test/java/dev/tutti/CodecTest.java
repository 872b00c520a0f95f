package dev.tutti;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.classfile.Opcode;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Values come back as they were, in bytes that depend on nothing else. */
@SuppressWarnings("ArrayRecordComponent")
class CodecTest {
  static final Codec<Duration> DURATION =
      Codec.of((time, out) -> out.writeLong(time.toNanos()), in -> Duration.ofNanos(in.readLong()));

  private record Scalars(boolean z, byte b, char c, short s, int i, long l, float f, double d) {}

  private record Vectors(
      boolean[] z, byte[] b, char[] c, short[] s, int[] i, long[] l, float[] f, double[][] d) {}

  private record Pair<A, B>(A first, B second) {}

  private record Tree<T>(T value, List<Tree<T>> children, T[] spare) {}

  private sealed interface Result<T> {}

  private record Ok<V>(V value) implements Result<V> {}

  private sealed interface Problem<T> extends Result<T> {}

  private record Failed<T>(String why, Result<T> before) implements Problem<T> {}

  private enum Pending implements Result<Integer> {
    QUEUED,
    RUNNING {
      @Override
      public String toString() {
        return "a constant with a class of its own";
      }
    }
  }

  private record Mixture(
      Map<String, List<Pair<Integer, DayOfWeek>>> plans,
      Set<? extends Result<Integer>> results,
      Optional<Long> limit,
      OptionalInt count,
      OptionalLong size,
      OptionalDouble mean,
      Integer absent) {}

  private record Nest(Set<Nest> inner) {}

  @Test
  void primitivesKeepTheirBits() throws IOException {
    Scalars scalars =
        new Scalars(true, (byte) -1, '\uD83C', (short) -2, -3, Long.MIN_VALUE, -0f, Double.NaN);
    assertThat(copy(Codec.of(Scalars.class), scalars)).isEqualTo(scalars);
    long oddNan = 0x7ff8_0000_0000_0123L;
    double back = copy(Codec.of(double.class), Double.longBitsToDouble(oddNan));
    assertThat(Double.doubleToRawLongBits(back)).isEqualTo(oddNan);
  }

  @Test
  void shortAndLongArraysKeepTheirPlaces() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      byte[] bytes = new byte[random.nextInt(2048)];
      random.nextBytes(bytes);
      Vectors vectors =
          new Vectors(
              new boolean[] {true, false},
              bytes,
              "é".repeat(random.nextInt(1024)).toCharArray(),
              new short[] {-1, 2},
              random.ints(random.nextInt(512)).toArray(),
              random.longs(random.nextInt(256)).toArray(),
              new float[] {-0f, 1},
              new double[][] {random.doubles(random.nextInt(256)).toArray(), {}, {0.5}});
      assertThat(copy(Codec.of(Vectors.class), vectors))
          .usingRecursiveComparison()
          .isEqualTo(vectors);
    }
  }

  @Test
  void genericSealedAndNestedComponentsAreDerived() throws IOException {
    Mixture mixture =
        new Mixture(
            Map.of("a", List.of(new Pair<>(1, DayOfWeek.MONDAY), new Pair<>(null, null))),
            Set.of(new Ok<>(1), new Failed<>("late", new Ok<>(2)), Pending.QUEUED, Pending.RUNNING),
            Optional.of(5L),
            OptionalInt.of(1),
            OptionalLong.empty(),
            OptionalDouble.of(0.5),
            null);
    assertThat(copy(Codec.of(Mixture.class), mixture)).isEqualTo(mixture);
  }

  @Test
  void aRecursiveGenericRecordMakesArraysOfItsArgument() throws IOException {
    Codec<Tree<String>> codec = Codec.ofGeneric(Tree.class, Codec.STRING);
    Tree<String> leaf = new Tree<>("leaf", List.of(), new String[] {"x"});
    String[] spare = copy(codec, new Tree<>("root", List.of(leaf), null)).children.getFirst().spare;
    assertThat(spare).containsExactly("x");
  }

  @Test
  void aMessageMayHoldHundredsOfDifferentConstants() throws IOException {
    record Constants(
        List<Character.UnicodeScript> scripts, List<Opcode> opcodes, List<Opcode> again) {}
    List<Opcode> opcodes = List.of(Opcode.values());
    Constants all = new Constants(List.of(Character.UnicodeScript.values()), opcodes, opcodes);
    assertThat(copy(Codec.of(Constants.class), all)).isEqualTo(all);
  }

  @Test
  void handWrittenAndReadyCodecsContainEachOther() throws IOException {
    record Budget(List<Duration> limits, Pair<Duration, String> last) {}
    Codec<Budget> derived = Codec.of(Budget.class, Map.of(Duration.class, DURATION));
    Codec<Pair<Budget, Budget>> twice =
        Codec.of(
            (pair, out) -> {
              derived.write(pair.first, out);
              derived.write(pair.second, out);
            },
            in -> new Pair<>(derived.read(in), derived.read(in)));
    Budget budget = new Budget(List.of(Duration.ofDays(1)), new Pair<>(Duration.ZERO, "none"));
    Pair<Duration, Pair<Budget, Budget>> value = new Pair<>(null, new Pair<>(budget, budget));
    Codec<Pair<Duration, Pair<Budget, Budget>>> outer =
        Codec.ofGeneric(Pair.class, DURATION, twice);
    assertThat(copy(Codec.listOf(outer), List.of(value, value))).containsExactly(value, value);
  }

  @Test
  void aHandWrittenCodecMayReuseItsArray() throws IOException {
    Codec<int[]> ints = Codec.of(int[].class);
    int[] scratch = new int[1000];
    Codec<Integer> padded =
        Codec.of(
            (value, out) -> {
              Arrays.fill(scratch, value);
              ints.write(scratch, out);
            },
            in -> ints.read(in)[999]);
    List<Integer> values = IntStream.range(0, 20).boxed().toList();
    assertThat(copy(Codec.listOf(padded), values)).isEqualTo(values);
  }

  @Test
  void onlySequencedSetsAndMapsKeepTheirOrder() throws IOException {
    Codec<Set<Integer>> numbers = Codec.setOf(Codec.of(int.class));
    assertThat(copy(numbers, Set.of(3, -1, 200, 0))).containsExactly(-1, 0, 3, 200);
    assertThat(copy(numbers, new LinkedHashSet<>(List.of(3, -1, 2)))).containsExactly(3, -1, 2);

    record Key(int id, DayOfWeek day) {}
    Codec<Map<Key, String>> codec = Codec.mapOf(Codec.of(Key.class), Codec.STRING);
    Map<Key, String> descending = new LinkedHashMap<>();
    for (int id = 9; id >= 0; id--) {
      descending.put(new Key(id, DayOfWeek.of(id % 7 + 1)), "v" + id);
    }
    List<Map.Entry<Key, String>> entries = List.copyOf(descending.entrySet());
    assertThat(copy(codec, descending).entrySet()).containsExactlyElementsOf(entries);
    assertThat(copy(codec, Collections.unmodifiableMap(descending)).entrySet())
        .containsExactlyElementsOf(entries.reversed());
  }

  @Test
  void setsWithinSetsAreSortedWithoutDoublingTheWork() throws IOException {
    Nest nest = new Nest(null);
    for (int level = 0; level < 60; level++) {
      nest = new Nest(Set.of(nest, new Nest(Set.of())));
    }
    assertThat(copy(Codec.of(Nest.class), nest)).isEqualTo(nest);
  }

  @Test
  void aRecordIsDescribedOnceInAMessageAndNeverByItsClass() {
    record Point(short x) {}
    assertThat(HexFormat.of().formatHex(bytes(Codec.STRING, "hé"))).isEqualTo("00000002006800e9");
    List<Point> points = List.of(new Point((short) 1), new Point((short) 2));
    assertThat(HexFormat.of().formatHex(bytes(Codec.listOf(Codec.of(Point.class)), points)))
        .isEqualTo("00000002" + "ff0007" + "73686f72742078" + "0001" + "00" + "0002");
  }

  @Test
  void threadsShareACodec() {
    Codec<Pair<Integer, DayOfWeek>> codec =
        Codec.ofGeneric(Pair.class, Codec.of(int.class), Codec.of(DayOfWeek.class));
    Encoding<Pair<Integer, DayOfWeek>> encoding = new Encoding<>(codec, "test", 0);
    List<Pair<Integer, DayOfWeek>> values =
        IntStream.range(0, 10_000).mapToObj(i -> new Pair<>(i, DayOfWeek.of(i % 7 + 1))).toList();
    assertThat(values.parallelStream().map(v -> encoding.decode(encoding.encode(v), 0)).toList())
        .isEqualTo(values);
  }

  static <T> byte[] bytes(Codec<T> codec, T value) {
    return new Encoding<>(codec, "sendValue", 0).encode(value).toByteArray();
  }

  /** Also checks that the user's own streams get the same bytes, and lose none that follow. */
  private static <T> T copy(Codec<T> codec, T value) throws IOException {
    byte[] bytes = bytes(codec, value);
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    codec.write(value, new DataOutputStream(stream));
    assertThat(stream.toByteArray()).isEqualTo(bytes);
    stream.write(42);
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(stream.toByteArray()));
    assertThat(bytes(codec, codec.read(in))).isEqualTo(bytes);
    assertThat(in.readAllBytes()).containsExactly(42);
    return new Encoding<>(codec, "receiveValue", 1).decode(Span.of(bytes), 0);
  }
}
