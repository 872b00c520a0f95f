package dev.tutti.toolkit.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.RankBody;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.io.SharedFile;
import dev.tutti.toolkit.support.FailingDisk;
import dev.tutti.toolkit.support.Folder;
import dev.tutti.toolkit.support.Runs;
import dev.tutti.toolkit.support.Samples;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayFileTest {
  private static final long[] SHAPE = {3, 4};
  private static final Span WHOLE = Samples.whole(new Random(1), ElementType.DOUBLE, SHAPE);

  @Property(tries = 60, seed = "7")
  void theFileIsTheWholeArrayWhoeverWritesOrReadsIt(
      @ForAll @IntRange(min = 1, max = 6) int writers,
      @ForAll @IntRange(min = 1, max = 6) int readers,
      @ForAll ElementType type,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    long[] shape = Samples.shape(random);
    Span whole = Samples.whole(random, type, shape);
    try (Folder folder = new Folder()) {
      Path npy = folder.path.resolve("a.npy");
      Path raw = folder.path.resolve("a.raw");
      Simulator.run(
          writers,
          comm -> {
            GridArray array = Samples.partOf(whole, Samples.layout(comm, shape, seed));
            ArrayFile.writeNpy(npy, array);
            ArrayFile.writeRaw(raw, array);
          });
      assertThat(Folder.namesIn(folder.path)).containsExactly("a.npy", "a.raw");
      assertThat(raw).hasBinaryContent(Samples.bytesOf(whole));
      Simulator.run(
          readers,
          comm -> {
            ArrayLayout layout = Samples.layout(comm, shape, seed + 1);
            Samples.assertHolds(ArrayFile.openNpy(comm, npy).read(layout), whole);
            Samples.assertHolds(
                ArrayFile.openRaw(comm, raw, type, ByteOrder.LITTLE_ENDIAN, shape).read(layout),
                whole);
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"3, 200000", "200000, 3", "700, 900"})
  void partsThatAreLargerThanTheBuffer(long rows, long columns, @TempDir Path folder) {
    long[] shape = {rows, columns};
    Span whole = Samples.whole(new Random(1), ElementType.DOUBLE, shape);
    Path file = folder.resolve("a");
    Simulator.run(
        2,
        comm -> {
          ArrayLayout root = ArrayLayout.onRoot(comm, shape);
          GridArray all = root.wrap(whole.slice(0, root.length()));
          ArrayFile.writeRaw(
              file,
              all.redistribute(ArrayLayout.split(comm, shape, rows < 1000 ? 1 : 0).withHalo(1)));
          assertThat(file).hasBinaryContent(Samples.bytesOf(whole));
          GridArray read =
              ArrayFile.openRaw(comm, file, whole.type(), ByteOrder.LITTLE_ENDIAN, shape)
                  .read(ArrayLayout.slabs(comm, shape).withHalo(2));
          assertThat(Samples.bytesOf(read.redistribute(root).data()))
              .isEqualTo(Samples.bytesOf(all.data()));
        });
  }

  @Test
  void aFileThatIsCutAnywhereIsRefused(@TempDir Path folder) throws IOException {
    Path file = saved(folder.resolve("a.npy"));
    byte[] bytes = Files.readAllBytes(file);
    for (int length : new int[] {0, 3, 7, 9, 50, 127, 128, bytes.length - 1}) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertThat(Runs.sameError(3, IOException.class, comm -> ArrayFile.openNpy(comm, file)))
          .startsWith("ArrayFile.openNpy on rank 0: " + file + ": it is truncated");
    }
  }

  @Test
  void ranksThatDoNotShareTheFileAreTold(@TempDir Path here, @TempDir Path there)
      throws IOException {
    Function<Communicator, Path> own = comm -> (comm.rank() < 2 ? here : there).resolve("a.npy");
    byte[] before = Files.readAllBytes(saved(here.resolve("a.npy")));
    String problem = "on rank 2: " + there.resolve("a.npy") + ": this rank, on simulated-host-0, ";
    assertThat(
            Runs.sameError(4, IOException.class, comm -> ArrayFile.openNpy(comm, own.apply(comm))))
        .contains(problem + "does not see the file that rank 0 sees", "share");
    assertThat(
            Runs.sameError(
                4, IOException.class, comm -> ArrayFile.writeNpy(own.apply(comm), zeros(comm))))
        .contains(problem + "does not see the file that rank 0 sees");
    assertThat(here.resolve("a.npy")).hasBinaryContent(before);
    assertThat(Folder.namesIn(here)).containsExactly("a.npy");

    Files.setLastModifiedTime(saved(there.resolve("a.npy")), FileTime.fromMillis(0));
    assertThat(
            Runs.sameError(4, IOException.class, comm -> ArrayFile.openNpy(comm, own.apply(comm))))
        .contains(problem + "sees 224 bytes written at 1970");
  }

  @Test
  void aWriteThatFailsAtAnyStepLeavesTheOldFileAndNothingElse(@TempDir Path folder)
      throws IOException {
    byte[] before = Files.readAllBytes(saved(folder.resolve("a.npy")));
    int steps = 0;
    for (boolean hasFailed = true; hasFailed; steps++) {
      assertThat(folder.resolve("a.npy")).hasBinaryContent(before);
      FailingDisk disk = new FailingDisk(steps, false);
      List<Boolean> threw =
          Simulator.runWithResults(
              3,
              comm ->
                  catchThrowable(
                          () -> ArrayFile.writeNpy(disk.wrap(folder.resolve("a.npy")), zeros(comm)))
                      instanceof IOException);
      hasFailed = disk.hasFailed();
      assertThat(threw).containsOnly(hasFailed);
      assertThat(Folder.namesIn(folder)).containsExactly("a.npy");
    }
    assertThat(steps).isGreaterThan(5);
    assertThat(Files.readAllBytes(folder.resolve("a.npy"))).isNotEqualTo(before);
  }

  @Test
  void aLinkAndThePermissionsOfTheOldFileStay(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("a.npy"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    assertThat(saved(Files.createSymbolicLink(folder.resolve("link"), file))).isSymbolicLink();
    assertThat(file).hasSize(224);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void otherMistakesAreNamed(@TempDir Path folder) throws IOException {
    Path file = saved(folder.resolve("a.npy"));
    Map<String, RankBody> mistakes =
        Map.of(
            "there is no such file", comm -> ArrayFile.openNpy(comm, folder.resolve("b")),
            "it is not a plain file", comm -> ArrayFile.writeNpy(folder, zeros(comm)),
            "its folder does not exist",
                comm -> ArrayFile.writeNpy(folder.resolve("c/d"), zeros(comm)),
            "it has 224 bytes, but int[3] takes only 12",
                comm -> ArrayFile.openRaw(comm, file, ElementType.INT, ByteOrder.BIG_ENDIAN, 3),
            "it holds double[3, 4], but the array is double[4, 3]",
                comm -> ArrayFile.openNpy(comm, file).read(ArrayLayout.slabs(comm, 4, 3)),
            "it has changed since it was opened",
                comm -> {
                  ArrayFile opened = ArrayFile.openNpy(comm, file);
                  ArrayFile.writeNpy(file, ArrayLayout.slabs(comm, 99).zeros(ElementType.LONG));
                  try {
                    opened.readInto(zeros(comm));
                  } finally {
                    ArrayFile.writeNpy(file, zeros(comm));
                  }
                });
    mistakes.forEach((problem, body) ->
        assertThat(Runs.sameError(2, IOException.class, body)).contains(problem));
  }

  @Test
  void theTimeOfAFileDoesNotChangeTheLengthOfAMessage(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("stamped"));
    List<String> stamps = new ArrayList<>();
    for (long millis : new long[] {1000, 1120, 1123}) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(millis));
      stamps.add(SharedFile.stampOf(file));
    }
    assertThat(stamps)
        .doesNotHaveDuplicates()
        .allSatisfy(stamp -> assertThat(stamp).hasSameSizeAs(stamps.getFirst()));
  }

  @Test
  void noScheduleChangesTheResult(@TempDir Path folder) {
    Runs.assertCleanSearch(
        3,
        comm -> {
          ArrayFile.writeNpy(
              folder.resolve("a"), Samples.partOf(WHOLE, ArrayLayout.slabs(comm, SHAPE)));
          return ArrayFile.openNpy(comm, folder.resolve("a"))
              .read(ArrayLayout.split(comm, SHAPE, 1))
              .data();
        });
  }

  private static GridArray zeros(Communicator comm) {
    return ArrayLayout.slabs(comm, SHAPE).zeros(ElementType.DOUBLE);
  }

  private static Path saved(Path file) {
    Simulator.run(
        1,
        comm -> {
          ArrayFile.writeNpy(file, ArrayLayout.slabs(comm, SHAPE).wrap(WHOLE));
        });
    return file;
  }
}
