package dev.tutti.toolkit.checkpoint;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import dev.tutti.toolkit.file.ArrayFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A complete checkpoint, whose checksums were right. Read from it before the next is saved. */
public final class Checkpoint {
  private final Communicator comm;
  private final Path path;
  private final Manifest manifest;

  Checkpoint(Communicator comm, Path path, Manifest manifest) {
    this.comm = comm;
    this.path = path;
    this.manifest = manifest;
  }

  /** Its own folder. */
  public Path path() {
    return path;
  }

  /** Whether it has an array or a value of that name. */
  public boolean has(String name) {
    return manifest.files().containsKey(name + Manifest.ARRAY)
        || manifest.files().containsKey(name + Manifest.VALUE);
  }

  /** Collectively opens an array's file, which tells its shape and can be read into any layout. */
  public ArrayFile array(String name) throws IOException {
    return ArrayFile.openNpy(
        comm, fileOf(new Call(comm, "Checkpoint.array"), name, Manifest.ARRAY));
  }

  /** Reads a value with the codec that it was saved with. It does not communicate. */
  public <T> T value(String name, Codec<T> codec) throws IOException {
    Call call = new Call(comm, "Checkpoint.value");
    Path file = fileOf(call, name, Manifest.VALUE);
    return Values.decode(
        call, call.present(codec, "the codec"), Files.readAllBytes(file), file.toString());
  }

  private Path fileOf(Call call, String name, String ending) {
    String file = call.present(name, "the name") + ending;
    if (!manifest.files().containsKey(file)) {
      throw call.invalid("%s has no %s, only %s".formatted(path, file, manifest.files().keySet()));
    }
    return path.resolve(file);
  }
}
