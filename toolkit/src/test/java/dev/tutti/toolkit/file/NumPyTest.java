package dev.tutti.toolkit.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.support.Folder;
import dev.tutti.toolkit.support.Runs;
import dev.tutti.toolkit.support.Samples;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Debian's NumPy writes files for Tutti, and reads Tutti's. */
@Tag("extended")
class NumPyTest {
  private static final String PYTHON = "/usr/bin/python3";

  // The name of each file ends in its shape, and NAME.raw has its elements as Tutti must see them.
  private static final String SAVE =
      """
      import numpy as np, itertools, pickle
      shapes = [(), (0,), (7,), (3, 0, 2), (5, 3), (2, 3, 4, 3)]
      codes = 'i1 i2 i4 i8 f2 f4 f8 c8 c16 b1 u2'.split()
      cases = list(itertools.product(codes, shapes, '<>', 'CF')) + [('f8', (90, 70, 31), '>', 'F'), ('i2', (400000, 2), '<', 'F')]
      random = np.random.default_rng(1)
      for number, (code, shape, order, layout) in enumerate(cases):
          values = random.integers(0, 2 if code == 'b1' else 30000, shape) * (1 + 0.5j if code[0] == 'c' else 1)
          array = np.array(values).astype(order + code, order=layout)
          name = '%d_%s' % (number, 'x'.join(map(str, shape)))
          with open(name + '.npy', 'wb') as out:
              np.lib.format.write_array(out, array, version=(number % 3 + 1, 0))
          array.astype('<' + code).tofile(name + '.npy.raw')
      np.save('objects', np.array([{}], dtype=object))
      np.save('unsigned', np.zeros(2, 'u8'))
      np.save('text', np.array(['abc']))
      np.save('records', np.zeros(2, [('shape', 'f8', (2,)), ('\\u4e2d', 'i4')]))
      np.savez('zipped', a=np.zeros(2))
      pickle.dump(np.zeros(2), open('pickled.npy', 'wb'))
      """;

  private static final String COMPARE =
      """
      import numpy as np, glob, io
      names = glob.glob('*.copy')
      for name in names:
          original, copy = np.load(name[:-5]), np.load(name)
          assert copy.shape == original.shape and copy.dtype == original.dtype.newbyteorder('<'), name
          assert np.array_equal(copy, original), name
          saved = io.BytesIO()
          np.save(saved, copy)
          assert saved.getvalue() == open(name, 'rb').read(), name
      print(len(names))
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void save() throws Exception {
    assumeTrue(
        Files.exists(Path.of(PYTHON))
            && new ProcessBuilder(PYTHON, "-c", "import numpy").start().waitFor() == 0,
        "NumPy: Debian's python3-numpy is not installed");
    assertThat(python(SAVE)).isEmpty();
  }

  @Test
  void whatNumPySavesIsReadAndWhatTuttiWritesHasItsBytes() throws Exception {
    List<String> names =
        Folder.namesIn(folder).stream().filter(name -> name.matches("\\d.*\\.npy")).toList();
    for (String name : names) {
      long[] shape =
          Pattern.compile("(?<=[_x])\\d+")
              .matcher(name)
              .results()
              .mapToLong(n -> Long.parseLong(n.group()))
              .toArray();
      Simulator.run(
          1 + Math.floorMod(name.hashCode(), 5),
          comm -> {
            ArrayFile file = ArrayFile.openNpy(comm, folder.resolve(name));
            assertThat(file.shape()).isEqualTo(shape);
            GridArray array = file.read(Samples.layout(comm, shape, name.hashCode()));
            byte[] raw = Files.readAllBytes(folder.resolve(name + ".raw"));
            Samples.assertHolds(array, Span.of(MemorySegment.ofArray(raw), file.type()));
            ArrayFile.writeNpy(folder.resolve(name + ".copy"), array);
          });
    }
    assertThat(python(COMPARE)).isEqualTo(11 * 6 * 4 + 2 + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "objects.npy, pickled Python objects",
    "unsigned.npy, of the type 'u8'",
    "text.npy, of the type 'U3'",
    "records.npy, a structured type",
    "zipped.npz, numpy.savez",
    "pickled.npy, a pickle"
  })
  void whatCannotBeReadIsNamed(String name, String problem) {
    assertThat(
            Runs.sameError(
                3, IOException.class, comm -> ArrayFile.openNpy(comm, folder.resolve(name))))
        .contains(name, problem);
  }

  private static String python(String script) throws Exception {
    Process process =
        new ProcessBuilder(PYTHON, "-Wignore", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
