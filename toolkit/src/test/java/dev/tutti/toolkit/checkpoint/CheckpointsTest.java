package dev.tutti.toolkit.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Codec;
import dev.tutti.ElementType;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.io.Checksum;
import dev.tutti.toolkit.io.SharedFile;
import dev.tutti.toolkit.support.FailingDisk;
import dev.tutti.toolkit.support.Folder;
import dev.tutti.toolkit.support.Runs;
import dev.tutti.toolkit.support.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest {
  private static final Path FIXTURE = Path.of("src/test/resources/checkpoint-format-1");

  @Property(tries = 20, seed = "8")
  void whatAnyRanksSaveAnyOthersRestore(
      @ForAll @IntRange(min = 1, max = 6) int before,
      @ForAll @IntRange(min = 1, max = 6) int after,
      @ForAll ElementType type,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    long[] shape = Samples.shape(random);
    Span whole = Samples.whole(random, type, shape);
    try (Folder folder = new Folder()) {
      Path path = folder.path.resolve("not/yet");
      Simulator.run(
          before,
          comm -> {
            Checkpoints checkpoints = Checkpoints.in(comm, path);
            assertThat(checkpoints.restore()).isEmpty();
            GridArray array = Samples.partOf(whole, Samples.layout(comm, shape, seed));
            checkpoints.save(
                new JobState().array("a", array).value("seed", "" + seed, Codec.STRING));
          });
      Simulator.run(
          after,
          comm -> {
            Checkpoint last = Checkpoints.in(comm, path).restore().orElseThrow();
            assertThat(last.value("seed", Codec.STRING)).isEqualTo("" + seed);
            assertThat(List.of(last.has("a"), last.has("seed"), last.has("b")))
                .containsExactly(true, true, false);
            Samples.assertHolds(last.array("a").read(Samples.layout(comm, shape, seed + 1)), whole);
          });
    }
  }

  @Test
  void theChecksumOfALargeArrayIsTheFilesPlainCrc(@TempDir Path folder) throws IOException {
    long[] shape = {300, 1001};
    Span whole = Samples.whole(new Random(1), ElementType.LONG, shape);
    Simulator.run(
        3,
        comm -> {
          ArrayLayout root = ArrayLayout.onRoot(comm, shape);
          GridArray array =
              root.wrap(whole.slice(0, root.length()))
                  .redistribute(ArrayLayout.split(comm, shape, 1));
          Path saved = Checkpoints.in(comm, folder).save(new JobState().array("a", array));
          assertThat(saved.resolve("manifest.txt"))
              .content()
              .contains("a.npy " + Checksum.of(Files.readAllBytes(saved.resolve("a.npy"))));
          assertThat(Checkpoints.in(comm, folder).restore().orElseThrow().path()).isEqualTo(saved);
        });
  }

  @Test
  void formatOneIsReadAndStillWritten(@TempDir Path folder) throws IOException {
    assertThat(Job.restoredStep(FIXTURE)).isEqualTo(7);
    Job.save(folder, 7);
    Path name = Path.of("checkpoint-000001");
    assertThat(Folder.namesIn(folder.resolve(name)))
        .isEqualTo(Folder.namesIn(FIXTURE.resolve(name)));
    for (Path file : SharedFile.list(folder.resolve(name))) {
      assertThat(file).hasSameBinaryContentAs(FIXTURE.resolve(name).resolve(file.getFileName()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"field.npy", "step.value", "manifest.txt"})
  void anyDamageIsNamedAndTheOneBeforeIsUsed(String name, @TempDir Path folder) throws IOException {
    Job.save(folder, 1, 2);
    Path file = folder.resolve("checkpoint-000002").resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    List<byte[]> damaged = new ArrayList<>();
    for (int length : new int[] {0, bytes.length - 1, bytes.length + 1}) {
      damaged.add(Arrays.copyOf(bytes, length));
    }
    for (int i = 0; i < bytes.length; i += 17) {
      damaged.add(bytes.clone());
      damaged.getLast()[i] ^= 2;
    }
    for (byte[] contents : damaged) {
      Files.write(file, contents);
      assertFallsBack(folder, file);
    }
    Files.delete(file);
    assertFallsBack(folder, file);
  }

  private static void assertFallsBack(Path folder, Path damaged) {
    PrintStream original = System.err;
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    System.setErr(new PrintStream(said, true, UTF_8));
    try {
      assertThat(Job.restoredStep(folder)).isEqualTo(1);
    } finally {
      System.setErr(original);
    }
    assertThat(said.toString(UTF_8))
        .hasLineCount(1)
        .startsWith("tutti: using checkpoint-000001, as checkpoint-000002 is damaged: ")
        .contains(damaged.toString());
  }

  @Test
  void oldOnesArePrunedButADamagedOneDoesNotCount(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("checkpoint-notes"));
    Job.save(folder, 1, 2, 3);
    Files.delete(folder.resolve("checkpoint-000003/step.value"));
    Simulator.run(
        2,
        comm -> {
          Checkpoints checkpoints = Checkpoints.in(comm, folder);
          assertThat(Job.restoredStep(comm, checkpoints)).isEqualTo(2);
          checkpoints.save(Job.stateAt(comm, 3));
          assertThat(Folder.namesIn(folder)).hasSize(4).startsWith("checkpoint-000002");
          checkpoints.save(Job.stateAt(comm, 4));
        });
    assertThat(Folder.namesIn(folder))
        .containsExactly("checkpoint-000004", "checkpoint-000005", "checkpoint-notes");
  }

  @Test
  void aJobNeverStartsAfreshOverCheckpointsThatItCannotRead(@TempDir Path folder)
      throws IOException {
    Job.save(folder, 1, 2);
    RankBody restore = comm -> Checkpoints.in(comm, folder).restore();
    Path manifest = folder.resolve("checkpoint-000002/manifest.txt");
    Files.writeString(manifest, new Manifest(2, new TreeMap<>()).text());
    assertThat(Runs.sameError(2, IOException.class, restore))
        .endsWith("has format 2, but this release of Tutti reads only format 1");
    Files.delete(manifest);
    Files.delete(folder.resolve("checkpoint-000001/field.npy"));
    assertThat(Runs.sameError(2, IOException.class, restore))
        .contains(
            "no checkpoint in", "checkpoint-000001 is damaged", "checkpoint-000002 is damaged");
  }

  @Test
  void mistakesAreNamed(@TempDir Path folder) {
    assertThat(
            Runs.sameError(
                3,
                TuttiException.class,
                comm ->
                    Checkpoints.in(comm, folder)
                        .save(new JobState().value("n", comm.rank() / 2, Job.INT))))
        .startsWith(
            "Checkpoints.save on rank 2: the value 'n', which must be the same on all ranks, is");
    assertThat(folder).isEmptyDirectory();
    assertThat(
            Runs.sameError(
                2,
                IOException.class,
                comm -> Checkpoints.in(comm, comm.isRoot() ? FIXTURE : folder).restore()))
        .contains("on rank 1", "does not see the folder that rank 0 sees")
        .doesNotContain("damaged");
    assertThatThrownBy(() -> new JobState().value("../a", 1, Job.INT))
        .hasMessageContaining("the name '../a' must be");
    assertThatThrownBy(() -> new JobState().value("a", 1, Job.INT).value("A", 1, Job.INT))
        .hasMessageContaining("is taken");
    Simulator.run(
        1,
        comm -> {
          Checkpoint last = Checkpoints.in(comm, FIXTURE).restore().orElseThrow();
          assertThatThrownBy(() -> last.array("step"))
              .hasMessageEndingWith("has no step.npy, only [field.npy, step.value]");
          assertThatThrownBy(() -> last.value("step", Codec.of(long.class)))
              .hasMessageContaining("the codec cannot read");
        });
  }

  @Test
  void noScheduleChangesWhatIsRestoredOrWhereAJobStops(@TempDir Path real) {
    Path folder = new FailingDisk(Integer.MAX_VALUE, false).wrap(real);
    Runs.assertCleanSearch(
        3,
        comm -> {
          int step = 0;
          try (StopSignal stop = StopSignal.watch(comm)) {
            while (!stop.isRequested()) {
              if (++step == 3 && comm.rank() == 1) {
                stop.request();
              }
            }
          }
          Checkpoints checkpoints = Checkpoints.in(comm, folder);
          checkpoints.save(Job.stateAt(comm, step));
          assertThat(Job.restoredStep(comm, checkpoints)).isEqualTo(3);
          comm.barrier();
          if (comm.isRoot()) {
            SharedFile.delete(real.resolve("checkpoint-000001")); // Each run must start alike.
          }
          return step;
        });
  }
}
