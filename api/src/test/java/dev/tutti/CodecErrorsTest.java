package dev.tutti;

import static dev.tutti.CodecTest.DURATION;
import static dev.tutti.CodecTest.bytes;
import static dev.tutti.TuttiException.Kind.INVALID_ARGUMENT;
import static dev.tutti.TuttiException.Kind.RANK_FAILED;
import static dev.tutti.TuttiException.Kind.TYPE_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.TuttiException.Kind;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a codec refuses, and how it says so. */
@SuppressWarnings("ArrayRecordComponent")
class CodecErrorsTest {
  private record Particle(long id, double mass) {}

  private record Box<T>(T content) {}

  private record Link(Link next) {}

  private sealed interface Node {}

  private record Branch(Map<String, List<Optional<Node>>> children) implements Node {}

  private record Leaf(double[] values, Set<DayOfWeek> days, String[] names) implements Node {}

  @Test
  void recordsThatDifferNameTheComponent() {
    record Retyped(long id, float mass) {}
    record Swapped(double mass, long id) {}
    record Longer(long id, double mass, int charge) {}
    record Empty() {}
    assertDiffers(new Retyped(1, 2), "component 2, which is 'float mass' there and 'double mass'");
    assertDiffers(new Swapped(1, 2), "component 1, which is 'double mass' there and 'long id'");
    assertDiffers(new Longer(1, 2, 3), "component 3, which is 'int charge' there and missing here");
    assertDiffers(new Empty(), "component 1, which is missing there and 'long id' here");
  }

  @Test
  void aDifferenceDeepInsideIsFoundAfterTheRecordWasMetElsewhere() {
    record Light(long id, float mass) {}
    record Sent(Particle first, List<Particle> rest) {}
    record Expected(Particle first, List<Light> rest) {}
    Particle particle = new Particle(1, 2);
    byte[] bytes = bytes(Codec.of(Sent.class), new Sent(particle, List.of(particle)));
    fails(TYPE_MISMATCH, () -> read(Expected.class, bytes), "in Expected.rest", "'double mass'");
  }

  @Test
  void unknownConstantsAndVariantsAreRefused() {
    fails(
        TYPE_MISMATCH,
        () -> read(DayOfWeek.class, bytes(Codec.of(Month.class), Month.MAY)),
        "'MAY' is not in DayOfWeek");
    fails(TYPE_MISMATCH, () -> read(Node.class, new byte[4]), "Node permits", "[Branch, Leaf]");
  }

  @Test
  void aDamagedLengthAllocatesNothing() {
    Codec<Integer> nothing = Codec.of((_, _) -> {}, _ -> 0);
    byte[] bytes = ByteBuffer.allocate(12).putInt(250_000_000).array();
    for (Codec<?> codec :
        List.of(
            Codec.STRING,
            Codec.of(double[].class),
            Codec.of(boolean[].class),
            Codec.of(String[].class),
            Codec.listOf(nothing),
            Codec.setOf(nothing),
            Codec.mapOf(nothing, nothing))) {
      fails(RANK_FAILED, () -> read(codec, bytes), "length is 250000000", "8 bytes are left");
      assertThatThrownBy(() -> codec.read(new DataInputStream(new ByteArrayInputStream(bytes))))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void anyDamageGivesAValueOrTuttisError() {
    Leaf leaf = new Leaf(new double[] {1, 2}, Set.of(DayOfWeek.MONDAY), new String[] {"a"});
    Codec<Node> codec = Codec.of(Node.class);
    byte[] whole = bytes(codec, new Branch(Map.of("k", List.of(Optional.of(leaf)))));
    Random random = new Random(1);
    int refused = 0;
    for (int place = 0; place < whole.length; place++) {
      byte[] cut = Arrays.copyOf(whole, place);
      fails(RANK_FAILED, () -> read(codec, cut), "receiveValue on rank 1");
      byte[] changed = whole.clone();
      changed[place] ^= (byte) random.nextInt(1, 256);
      try {
        assertThat(read(codec, changed)).isInstanceOf(Branch.class);
      } catch (TuttiException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(whole.length / 2);
  }

  @Test
  void nestingIsAllowedUpToTheLimit() {
    Node node = new Branch(Map.of());
    for (int level = 1; level < 1000 / 3; level++) {
      node = new Branch(Map.of("", List.of(Optional.of(node))));
    }
    Codec<Node> codec = Codec.of(Node.class);
    byte[] bytes = bytes(codec, node);
    assertThat(bytes(codec, read(codec, bytes))).isEqualTo(bytes);

    byte[] chain = bytes(Codec.of(Link.class), chainOf(1000));
    assertThat(bytes(Codec.of(Link.class), read(Link.class, chain))).isEqualTo(chain);
    fails(INVALID_ARGUMENT, () -> bytes(Codec.of(Link.class), chainOf(1001)), "limit of 1000");
  }

  @Test
  void runningOutOfStackGivesAnErrorToo() {
    Codec<Link> codec = Codec.of(Link.class);
    Codec<Link> bottomless = Codec.of((_, _) -> chainOf(Integer.MAX_VALUE), codec::read);
    fails(
        INVALID_ARGUMENT,
        () -> bytes(Codec.listOf(bottomless), List.of(chainOf(1))),
        "too deeply for this thread's stack");
  }

  @Test
  void deeperValuesAndMessagesAreRefused() {
    List<Optional<Node>> cycle = new ArrayList<>();
    Branch branch = new Branch(Map.of("", cycle));
    cycle.add(Optional.of(branch));
    fails(INVALID_ARGUMENT, () -> bytes(Codec.of(Node.class), branch), "limit of 1000");

    byte[] start = bytes(Codec.of(Link.class), new Link(null));
    byte[] endless = Arrays.copyOf(start, 1_000_000);
    for (int flag = start.length - 1; flag < endless.length; flag += 2) {
      endless[flag] = 1;
    }
    fails(RANK_FAILED, () -> read(Link.class, endless), "in Link.next", "limit of 1000");
  }

  @Test
  void nullsAreRefusedOutsideComponents() {
    Leaf leaf = new Leaf(null, null, new String[1]);
    fails(
        INVALID_ARGUMENT,
        () -> bytes(Codec.of(Leaf.class), leaf),
        "sendValue on rank 0",
        "in Leaf.names, an element is null");
  }

  @Test
  void theUsersCodeIsBlamedForItsFaults() {
    record Heavy(long id, double mass) {
      Heavy {
        if (mass < 1) {
          throw new IllegalStateException("too light");
        }
      }
    }
    assertThat(read(Heavy.class, bytes(Codec.of(Particle.class), new Particle(1, 2))))
        .isEqualTo(new Heavy(1, 2));
    byte[] light = bytes(Codec.of(Particle.class), new Particle(1, 0));
    fails(RANK_FAILED, () -> read(Heavy.class, light), "constructor of Heavy", "too light");

    Codec<Long> longs = Codec.of((value, out) -> out.writeLong(value), DataInput::readLong);
    Codec<Box<Long>> boxed = Codec.ofGeneric(Box.class, longs);
    Codec<Box<Integer>> shorter =
        Codec.ofGeneric(Box.class, Codec.of((_, _) -> {}, in -> in.readInt()));
    fails(RANK_FAILED, () -> read(shorter, bytes(boxed, new Box<>(1L))), "Box.content", "or less");

    Codec<Box<Long>> wrong = Codec.ofGeneric(Box.class, Codec.STRING);
    fails(RANK_FAILED, () -> bytes(wrong, new Box<>(1L)), "Box.content", "ClassCastException");
  }

  @Test
  void unsupportedTypesAreRefusedWhenTheCodecIsMade() {
    record Timed(int id, Map<String, List<Duration>> times) {}
    record Outer(Box<Timed> inner) {}
    record Anything(List<?> items) {}
    record Concrete(ArrayList<String> items) {}
    record Growing<T>(Growing<List<T>> next) {}
    record Spare<T>(T[] items) {}
    refused(() -> Codec.of(Outer.class), "Codec.of(Outer): in Timed.times, java.time.Duration has");
    refused(() -> Codec.of(Anything.class), "in Anything.items, java.lang.Object has no");
    refused(() -> Codec.of(Concrete.class), "in Concrete.items, java.util.ArrayList has no");
    refused(() -> Codec.of(Box.class), "Codec.ofGeneric");
    refused(() -> Codec.of(void.class), "void has no");
    refused(() -> Codec.ofGeneric(Growing.class, Codec.STRING), "ever new type arguments");
    refused(() -> Codec.ofGeneric(Spare.class, DURATION), "in Spare.items, an array of a type");
    refused(() -> Codec.of(Timed.class, Map.of(Duration.class, Codec.STRING)), "is one for");
    refused(() -> Codec.of(Timed.class, Map.of(int.class, DURATION)), "primitive int");
  }

  @Test
  void aNamedModuleMustOpenItsPrivateRecords(@TempDir Path folder) throws Exception {
    Path descriptor =
        Files.writeString(folder.resolve("module-info.java"), "module app { opens shown; }");
    Path hidden = Files.writeString(folder.resolve("A.java"), "package hidden; record A(int x) {}");
    Path shown = Files.writeString(folder.resolve("B.java"), "package shown; record B(int x) {}");
    Path classes = folder.resolve("classes");
    String[] arguments = {"-d", "" + classes, "" + descriptor, "" + hidden, "" + shown};
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
    ModuleLayer boot = ModuleLayer.boot();
    ClassLoader loader =
        boot.defineModulesWithOneLoader(
                boot.configuration()
                    .resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("app")),
                null)
            .findLoader("app");

    refused(
        () -> Codec.of(loader.loadClass("hidden.A")),
        "add 'opens hidden to dev.tutti;' to module app");
    record Twin(int x) {}
    Object read = read(loader.loadClass("shown.B"), bytes(Codec.of(Twin.class), new Twin(7)));
    assertThat(read).hasToString("B[x=7]");
  }

  private static Link chainOf(int links) {
    return links == 0 ? null : new Link(chainOf(links - 1));
  }

  @SuppressWarnings("unchecked")
  private static <T> void assertDiffers(T sent, String difference) {
    byte[] bytes = bytes(Codec.of((Class<T>) sent.getClass()), sent);
    fails(
        TYPE_MISMATCH,
        () -> read(Particle.class, bytes),
        "receiveValue on rank 1",
        "from rank 0",
        "differs from Particle in " + difference);
  }

  private static <T> T read(Class<T> type, byte[] bytes) {
    return read(Codec.of(type), bytes);
  }

  private static <T> T read(Codec<T> codec, byte[] bytes) {
    return new Encoding<>(codec, "receiveValue", 1).decode(Span.of(bytes), 0);
  }

  private static void fails(Kind kind, ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(TuttiException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  private static void refused(ThrowingCallable call, String words) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
  }
}
