package dev.tutti.toolkit.file;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Shapes;
import dev.tutti.toolkit.io.ArrayWriter;
import dev.tutti.toolkit.io.FileLayout;
import dev.tutti.toolkit.io.FilePart;
import dev.tutti.toolkit.io.NpyHeader;
import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * A file that holds one array, of which each rank reads or writes its own part. Its bytes do not
 * depend on the layout or the rank count. All ranks must see the same file.
 *
 * <p>Reading and writing are collective. If a file cannot be used, every rank gets an {@link
 * IOException} with the same message, and the communicator works as before.
 *
 * {@snippet :
 * // Not run: it needs the file.
 * ArrayFile input = ArrayFile.openNpy(comm, Path.of("in.npy"));
 * GridArray array = input.read(ArrayLayout.slabs(comm, input.shape()));
 * ArrayFile.writeNpy(Path.of("out.npy"), array);
 * }
 */
public final class ArrayFile {
  private interface HeaderReader {
    FileLayout read(FileChannel channel) throws IOException;
  }

  private final Path path;
  private final String stamp;
  private final FileLayout layout;

  private ArrayFile(Path path, String stamp, FileLayout layout) {
    this.path = path;
    this.stamp = stamp;
    this.layout = layout;
  }

  /** Collectively reads the header of a NumPy file. Nothing stays open. */
  public static ArrayFile openNpy(Communicator comm, Path path) throws IOException {
    return open(
        new Call(comm, "ArrayFile.openNpy"),
        path,
        channel -> NpyHeader.read(Channels.newInputStream(channel)));
  }

  /** Collectively checks that a file holds just these elements, with the last axis fastest. */
  public static ArrayFile openRaw(
      Communicator comm, Path path, ElementType type, ByteOrder order, long... shape)
      throws IOException {
    Call call = new Call(comm, "ArrayFile.openRaw");
    call.present(path, "the path");
    FileLayout layout =
        new FileLayout(
            call.present(type, "the type"),
            Shapes.checked(call, shape).clone(),
            call.present(order, "the byte order"),
            false,
            0);
    call.requireSame("the array", order + " " + layout);
    return open(
        call,
        path,
        channel -> {
          if (channel.size() > layout.end()) {
            throw new IOException(
                "it has %d bytes, but %s takes only %d"
                    .formatted(channel.size(), layout, layout.end()));
          }
          return layout;
        });
  }

  /**
   * Collectively writes a NumPy file, which takes the place of any old one only when it is whole.
   * It is not forced to disk.
   */
  public static void writeNpy(Path path, GridArray array) throws IOException {
    Call call = callOn(array, "ArrayFile.writeNpy");
    write(call, path, NpyHeader.of(array.data().type(), array.layout().shape()), array);
  }

  /** Like {@link #writeNpy}, but writes only the elements: little-endian, the last axis fastest. */
  public static void writeRaw(Path path, GridArray array) throws IOException {
    write(callOn(array, "ArrayFile.writeRaw"), path, new byte[0], array);
  }

  /** What the elements are. */
  public ElementType type() {
    return layout.type();
  }

  /** The array's extents, in NumPy's order even if the file is in Fortran's. */
  public long[] shape() {
    return layout.shape().clone();
  }

  /** Collectively reads into a new array, whose halo is zero. */
  public GridArray read(ArrayLayout target) throws IOException {
    GridArray array = requireNonNull(target, "ArrayFile.read: the layout is null").zeros(type());
    fill(callOn(array, "ArrayFile.read"), array);
    return array;
  }

  /**
   * Collectively reads into an array of the file's type and shape, and leaves its halo alone. If
   * that fails, the array may hold some of the file's elements.
   */
  public void readInto(GridArray array) throws IOException {
    fill(callOn(array, "ArrayFile.readInto"), array);
  }

  private void fill(Call call, GridArray array) throws IOException {
    call.everywhere(
        path,
        () -> {
          if (array.data().type() != type() || !Arrays.equals(array.layout().shape(), shape())) {
            throw new IOException("it holds %s, but the array is %s".formatted(layout, array));
          }
          try (FileChannel channel = FileChannel.open(path)) {
            new FilePart(layout, array).read(channel);
          }
          if (!SharedFile.stampOf(path).equals(stamp)) {
            throw new IOException("it has changed since it was opened");
          }
        });
  }

  private static ArrayFile open(Call call, Path path, HeaderReader header) throws IOException {
    String stamp = call.fromRoot(call.present(path, "the path"), () -> SharedFile.stampOf(path));
    return call.together(
        path,
        () -> {
          try (FileChannel channel = SharedFile.open(call.comm(), path, StandardOpenOption.READ)) {
            String mine = SharedFile.stampOf(path);
            if (!mine.equals(stamp)) {
              throw SharedFile.notShared(
                  call.comm(), "sees %s, but rank 0 sees %s".formatted(mine, stamp));
            }
            FileLayout layout = header.read(channel);
            if (channel.size() < layout.end()) {
              throw new IOException(
                  "it is truncated: it has %d bytes, but %s needs %d"
                      .formatted(channel.size(), layout, layout.end()));
            }
            return new ArrayFile(path, stamp, layout);
          }
        });
  }

  private static void write(Call call, Path path, byte[] header, GridArray array)
      throws IOException {
    call.present(path, "the path");
    call.requireSame("the array", array.layout() + " of " + array.data().type() + "s");
    Path target = call.together(path, () -> replaceable(path));
    String suffix = call.comm().broadcastString(SharedFile.partialSuffix(), 0);
    Path partial = target.resolveSibling(target.getFileName() + suffix);
    try {
      call.atRoot(path, () -> begin(target, partial, header));
      ArrayWriter.write(call, path, partial, header, array);
      call.atRoot(path, () -> Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE));
    } catch (IOException | RuntimeException e) {
      SharedFile.discard(call.comm(), partial, e);
      throw e;
    }
  }

  /** A link stays, and what it leads to is replaced. */
  private static Path replaceable(Path path) throws IOException {
    if (!Files.exists(path)) {
      return Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
    }
    if (!Files.isRegularFile(path)) {
      throw new IOException("it is not a plain file");
    }
    if (!Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    return path.toRealPath();
  }

  private static void begin(Path target, Path partial, byte[] header) throws IOException {
    Path folder = target.toAbsolutePath().getParent();
    if (folder != null && !Files.exists(folder)) {
      throw new IOException("its folder does not exist");
    }
    Files.write(partial, header, StandardOpenOption.CREATE_NEW);
    if (Files.exists(target) && SharedFile.isOnPosix(target)) {
      Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
    }
  }

  private static Call callOn(GridArray array, String name) {
    requireNonNull(array, () -> name + ": the array is null");
    return new Call(array.layout().grid().communicator(), name);
  }
}
