package dev.tutti.toolkit.support;

import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The real file system, through paths whose changes are counted. One of them can fail as on a full
 * disk, or be where the power goes, after which what was not forced to disk is lost.
 */
public final class FailingDisk extends FileSystemProvider {
  /** Nothing catches it, as no code runs after a power cut. */
  public static final class PowerCut extends Error {
    private static final long serialVersionUID = 1L;
  }

  private interface Wrapped {
    Path real();
  }

  private final FileSystem real = FileSystems.getDefault();
  private final FileSystem wrapper = new WrappingSystem();
  private final boolean cutsPower;
  private int changesLeft;

  private final Set<Path> unforcedNames = new HashSet<>();
  private final Set<Path> unforcedFiles = new HashSet<>();

  public FailingDisk(int changesBeforeFailure, boolean cutsPower) {
    this.changesLeft = changesBeforeFailure;
    this.cutsPower = cutsPower;
  }

  public boolean hasFailed() {
    return changesLeft < 0;
  }

  /** Empties the files that were not forced, and removes the new names whose folder was not. */
  public void loseWhatWasNotForced() throws IOException {
    for (Path file : unforcedFiles) {
      if (Files.exists(file)) {
        Files.write(file, new byte[0]);
      }
    }
    for (Path name : unforcedNames) {
      SharedFile.delete(name);
    }
  }

  public Path wrap(Path path) {
    InvocationHandler handler =
        (_, method, args) -> {
          if (method.getName().equals("real") || method.getName().equals("getFileSystem")) {
            return method.getName().equals("real") ? path : wrapper;
          }
          Object[] plain =
              args == null
                  ? null
                  : Arrays.stream(args).map(a -> a instanceof Wrapped w ? w.real() : a).toArray();
          try {
            Object result = method.invoke(path, plain);
            return result instanceof Path other ? wrap(other) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    Class<?>[] types = {Path.class, Wrapped.class};
    return (Path) Proxy.newProxyInstance(getClass().getClassLoader(), types, handler);
  }

  private static Path real(Path path) {
    return ((Wrapped) path).real();
  }

  private void change() throws IOException {
    changesLeft--;
    if (cutsPower && hasFailed()) {
      throw new PowerCut();
    }
    if (changesLeft == -1) {
      throw new IOException("No space left on device");
    }
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.CREATE_NEW)) {
      change();
      unforcedNames.add(real(path));
    }
    return new CountedChannel(real(path), FileChannel.open(real(path), options, attributes));
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> entries = SharedFile.list(real(folder)).stream().map(this::wrap).toList();
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    change();
    Files.createDirectory(real(folder), attributes);
    unforcedNames.add(real(folder));
  }

  @Override
  public void delete(Path path) throws IOException {
    change();
    Files.delete(real(path));
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    change();
    Path from = real(source);
    Path to = real(target);
    Files.move(from, to, options);
    UnaryOperator<Path> moved = p -> p.startsWith(from) ? to.resolve(from.relativize(p)) : p;
    unforcedNames.addAll(unforcedNames.stream().map(moved).toList());
    unforcedNames.add(to);
    unforcedFiles.addAll(unforcedFiles.stream().map(moved).toList());
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    real.provider().checkAccess(real(path), modes);
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return Files.getFileAttributeView(real(path), type, options);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return Files.readAttributes(real(path), type, options);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String getScheme() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> env) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isHidden(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  private final class WrappingSystem extends FileSystem {
    @Override
    public FileSystemProvider provider() {
      return FailingDisk.this;
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
      return real.supportedFileAttributeViews();
    }

    @Override
    public void close() {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean isOpen() {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean isReadOnly() {
      throw new UnsupportedOperationException();
    }

    @Override
    public String getSeparator() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(String first, String... more) {
      throw new UnsupportedOperationException();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
      throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
      throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
      throw new UnsupportedOperationException();
    }
  }

  private final class CountedChannel extends FileChannel {
    private final Path file;
    private final FileChannel channel;

    CountedChannel(Path file, FileChannel channel) {
      this.file = file;
      this.channel = channel;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      int count = write(bytes, channel.position());
      channel.position(channel.position() + count);
      return count;
    }

    @Override
    public int write(ByteBuffer bytes, long position) throws IOException {
      change();
      unforcedFiles.add(file);
      return channel.write(bytes, position);
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void force(boolean metadata) throws IOException {
      change();
      unforcedFiles.remove(file);
      unforcedNames.removeIf(name -> name.getParent().equals(file));
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
      return channel.read(bytes);
    }

    @Override
    public int read(ByteBuffer bytes, long position) throws IOException {
      return channel.read(bytes, position);
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public long position() throws IOException {
      return channel.position();
    }

    @Override
    public FileChannel position(long position) {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileChannel truncate(long size) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) {
      throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
      throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) {
      throw new UnsupportedOperationException();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) {
      throw new UnsupportedOperationException();
    }

    @Override
    protected void implCloseChannel() throws IOException {
      channel.close();
    }
  }
}
