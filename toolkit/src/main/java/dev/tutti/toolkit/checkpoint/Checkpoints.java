package dev.tutti.toolkit.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tutti.Communicator;
import dev.tutti.TuttiException;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.io.ArrayWriter;
import dev.tutti.toolkit.io.Checksum;
import dev.tutti.toolkit.io.NpyHeader;
import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The checkpoints of one job, in a folder that all ranks see. They can be restored on any number of
 * ranks. Whenever the job or the machine dies, the last one that was saved is whole.
 *
 * {@snippet :
 * // Not run: it would leave a folder behind.
 * GridArray field = ArrayLayout.slabs(comm, 1000).zeros(ElementType.DOUBLE);
 * Checkpoints checkpoints = Checkpoints.in(comm, Path.of("run-1"));
 * int step = 0;
 * Optional<Checkpoint> last = checkpoints.restore();
 * if (last.isPresent()) {
 *   last.get().array("field").readInto(field);
 *   step = last.get().value("step", Codec.of(int.class));
 * }
 * while (step < 1000) {
 *   // Advance the field here.
 *   if (++step % 100 == 0) {
 *     checkpoints.save(new JobState().array("field", field).value("step", step, Codec.of(int.class)));
 *   }
 * }
 * }
 */
public final class Checkpoints {
  private final Communicator comm;
  private final Path path;
  private final int keep;
  private final CheckpointFolder folder;
  private final Set<String> damaged = new HashSet<>();

  private Checkpoints(Communicator comm, Path path, int keep) {
    this.comm = comm;
    this.path = path;
    this.keep = keep;
    this.folder = new CheckpointFolder(path);
  }

  /** Like {@link #in(Communicator, Path, int)}, keeping two. */
  public static Checkpoints in(Communicator comm, Path folder) {
    return in(comm, folder, 2);
  }

  /**
   * Names the folder, which the first save makes. It does not communicate.
   *
   * @param keep how many checkpoints stay after a save
   */
  public static Checkpoints in(Communicator comm, Path folder, int keep) {
    Call call = new Call(comm, "Checkpoints.in");
    if (keep < 1) {
      throw call.invalid("the number to keep is " + keep + ", but must be at least 1");
    }
    return new Checkpoints(comm, call.present(folder, "the folder"), keep);
  }

  /**
   * Collectively finds the newest checkpoint whose checksums are right. Rank 0 names each newer
   * one, and its damage, on standard error.
   *
   * @return nothing if there is no checkpoint at all
   * @throws IOException on every rank if all are damaged, or if a later release wrote the newest
   */
  public Optional<Checkpoint> restore() throws IOException {
    Call call = new Call(comm, "Checkpoints.restore");
    List<String> problems = new ArrayList<>();
    for (String name :
        call.fromRoot(path, () -> String.join("\n", folder.names())).lines().toList()) {
      Path checkpoint = path.resolve(name);
      requireShared(call, checkpoint);
      Manifest manifest;
      try {
        manifest = Verification.verify(call, checkpoint);
      } catch (IOException e) {
        damaged.add(name);
        problems.add(name + " is damaged: " + e.getMessage());
        continue;
      }
      if (manifest.format() != Manifest.FORMAT) {
        throw new IOException(
            "Checkpoints.restore: %s has format %d, but this release of Tutti reads only format %d"
                .formatted(checkpoint, manifest.format(), Manifest.FORMAT));
      }
      if (comm.isRoot()) {
        problems.forEach(problem -> System.err.println("tutti: using " + name + ", as " + problem));
      }
      return Optional.of(new Checkpoint(comm, checkpoint, manifest));
    }
    if (!problems.isEmpty()) {
      throw new IOException(
          "Checkpoints.restore: no checkpoint in %s can be used; to start afresh, move them away\n%s"
              .formatted(path, String.join("\n", problems)));
    }
    return Optional.empty();
  }

  /**
   * Collectively saves a checkpoint, forces it to disk, and only then removes old ones.
   *
   * @return the new checkpoint's folder
   * @throws IOException on every rank if it cannot be written. The older ones are then untouched.
   * @throws TuttiException if the ranks give different names, shapes or values
   */
  public Path save(JobState state) throws IOException {
    Call call = new Call(comm, "Checkpoints.save");
    SortedMap<String, byte[]> values = agreedValues(call, call.present(state, "the state"));
    Path partial = path.resolve(call.fromRoot(path, folder::begin));
    try {
      SortedMap<String, Checksum> files = new TreeMap<>();
      for (Map.Entry<String, GridArray> entry : state.arrays.entrySet()) {
        String name = entry.getKey() + Manifest.ARRAY;
        files.put(name, write(call, partial.resolve(name), entry.getValue()));
      }
      call.atRoot(
          partial,
          () -> {
            for (Map.Entry<String, byte[]> entry : values.entrySet()) {
              String name = entry.getKey() + Manifest.VALUE;
              CheckpointFolder.writeDurably(partial.resolve(name), entry.getValue());
              files.put(name, Checksum.of(entry.getValue()));
            }
            String manifest = new Manifest(Manifest.FORMAT, files).text();
            CheckpointFolder.writeDurably(
                partial.resolve(Manifest.FILE), manifest.getBytes(US_ASCII));
            folder.commit(partial);
            folder.prune(keep, damaged);
          });
    } catch (IOException | RuntimeException e) {
      SharedFile.discard(comm, partial, e);
      throw e;
    }
    return CheckpointFolder.completeOf(partial);
  }

  /** That a host does not see a checkpoint is no damage, and no reason to use an older one. */
  private static void requireShared(Call call, Path checkpoint) throws IOException {
    call.everywhere(
        checkpoint,
        () -> {
          if (Files.notExists(checkpoint, LinkOption.NOFOLLOW_LINKS)) {
            throw SharedFile.notShared(call.comm(), "does not see the folder that rank 0 sees");
          }
        });
  }

  /** Only rank 0's values are saved, so another rank's must not differ. */
  private SortedMap<String, byte[]> agreedValues(Call call, JobState state) {
    List<String> contents = new ArrayList<>();
    state.arrays.forEach((name, array) -> {
      if (!array.layout().grid().communicator().equals(comm)) {
        throw call.invalid("the array '" + name + "' was made from another communicator");
      }
      contents.add("%s: %ss as %s".formatted(name, array.data().type(), array.layout()));
    });
    contents.addAll(state.values.keySet());
    SortedMap<String, byte[]> values = new TreeMap<>();
    state.values.forEach((name, value) -> values.put(name, value.encode(call, name)));
    call.requireSame("the state", contents.toString());
    values.forEach((name, bytes) ->
        call.requireSame(
            "the value '" + name + "', which must be the same on all ranks,",
            "%d bytes with the CRC-32 %08x".formatted(bytes.length, Checksum.of(bytes).crc())));
    return values;
  }

  private static Checksum write(Call call, Path file, GridArray array) throws IOException {
    byte[] header = NpyHeader.of(array.data().type(), array.layout().shape());
    call.atRoot(file, () -> Files.write(file, header, StandardOpenOption.CREATE_NEW));
    return ArrayWriter.writeDurably(call, file, header, array);
  }
}
