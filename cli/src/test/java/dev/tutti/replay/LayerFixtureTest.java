package dev.tutti.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.cli.timeline.Timeline;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.replay.Replayer;
import dev.tutti.grid.Grid;
import dev.tutti.simulator.trace.Trace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the layers call and send is part of the journal format. Change the code, never the files.
 */
class LayerFixtureTest {
  private static final Path JOURNAL = Path.of("src/test/resources/journals/v1-layers");
  private static final Set<String> LOCAL = Set.of("isRoot", "printOnce");

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aRankReplaysAsItRan(int rank) throws IOException {
    Replayer replayer = Journals.replayer(JOURNAL, rank);
    LayerTour tour = new LayerTour(replayer.open().world());
    if (rank == LayerTour.THROWING_RANK) {
      assertThat(replayer.failed(catchThrowable(tour::run)))
          .hasMessageEndingWith(
              "the record has a failure here too: rank 3 failed: java.lang.IllegalStateException: the tour ends here");
      var _ = replayer.finish();
    } else {
      tour.run();
      assertThat(replayer.finish()).isEmpty();
    }
    List<String> stored = Files.readAllLines(Path.of(JOURNAL + ".txt"));
    assertThat(tour.seen)
        .isEqualTo(stored.stream().filter(line -> line.startsWith("rank " + rank)).toList());
  }

  @Test
  void itIsDrawnWithItsFailure() {
    Timeline timeline = Timeline.of(Journal.open(JOURNAL));
    assertThat(timeline.problems()).isEmpty();
    Trace trace = timeline.trace();
    assertThat(trace.failure().orElseThrow().ranks()).containsExactly(LayerTour.THROWING_RANK);
    assertThat(trace.messages()).anyMatch(message -> message.bytes() > 1 << 16);
  }

  /** Something new gets a new program and a new fixture, unless it is local. */
  @Test
  void everyMethodOpAndTypeIsInAFixture() throws Exception {
    Set<String> called = new HashSet<>();
    for (Class<?> part :
        Stream.concat(LayerTour.PARTS.stream(), Stream.of(ValueTour.class, MessageTour.class))
            .toList()) {
      try (InputStream code = part.getResourceAsStream(part.getSimpleName() + ".class")) {
        for (PoolEntry entry : ClassFile.of().parse(code.readAllBytes()).constantPool()) {
          if (entry instanceof MemberRefEntry member) {
            called.add(member.owner().asInternalName() + " " + member.name() + member.type());
          }
        }
      }
    }
    List<String> due = new ArrayList<>();
    Stream.of(Communicator.class.getMethods())
        .filter(method -> method.isDefault() && !LOCAL.contains(method.getName()))
        .forEach(method -> due.add(reference(Communicator.class, method)));
    for (Class<?> type : publicClassesOfLayers()) {
      Stream.of(type.getMethods())
          .filter(method ->
              Stream.of(method.getParameterTypes())
                  .anyMatch(Set.of(Communicator.class, Grid.class, Span.class)::contains))
          .forEach(method -> due.add(reference(type, method)));
    }
    assertThat(due).anyMatch(method -> method.contains("HugeReduction")).isSubsetOf(called);
    assertThat(DefaultCalls.OPS.stream().map(Op::kind))
        .containsAll(EnumSet.complementOf(EnumSet.of(Op.Kind.USER)));
    assertThat(Stream.concat(DefaultCalls.TYPES.stream(), TypeTour.TYPES.stream()))
        .isEqualTo(Arrays.asList(ElementType.values()));
  }

  private static String reference(Class<?> owner, Method method) {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    return owner.getName().replace('.', '/') + " " + method.getName() + type.descriptorString();
  }

  private static List<Class<?>> publicClassesOfLayers() throws Exception {
    Path api = Path.of(Grid.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> classes = new ArrayList<>();
    try (ModuleReader reader = ModuleFinder.of(api).find("dev.tutti").orElseThrow().open();
        Stream<String> files = reader.list()) {
      for (String file : files.toList()) {
        if (file.matches("dev/tutti/(grid|index|exact|huge|partition)/[\\w$]+\\.class")) {
          classes.add(Class.forName(file.replace(".class", "").replace('/', '.')));
        }
      }
    }
    classes.removeIf(type -> !Modifier.isPublic(type.getModifiers()));
    return classes;
  }
}
