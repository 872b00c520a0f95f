package dev.tutti.simulator.job;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a program's classes once, and defines them afresh for each rank, with its own statics. */
public final class ProgramClasses {
  /** A class as ranks get it. The array is never changed. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Definition(byte[] bytes, CodeSource source) {}

  private final URLClassLoader files;
  private final Map<String, Optional<Definition>> definitions = new ConcurrentHashMap<>();

  public ProgramClasses(String classPath) {
    URL[] urls =
        Arrays.stream(classPath.split(File.pathSeparator, -1))
            .flatMap(ProgramClasses::expand)
            .map(ProgramClasses::url)
            .toArray(URL[]::new);
    files = new URLClassLoader(urls, ProgramClasses.class.getClassLoader());
  }

  public ClassLoader newLoader() {
    return new RankLoader();
  }

  /** As for {@code java}, an entry that ends in {@code *} stands for the jars of a folder. */
  private static Stream<Path> expand(String entry) {
    if (!entry.equals("*") && !entry.endsWith(File.separator + "*")) {
      return Stream.of(Path.of(entry));
    }
    File folder = new File(entry.substring(0, entry.length() - 1)).getAbsoluteFile();
    File[] jars = folder.listFiles((_, name) -> name.endsWith(".jar") || name.endsWith(".JAR"));
    return jars == null ? Stream.empty() : Arrays.stream(jars).sorted().map(File::toPath);
  }

  private static URL url(Path path) {
    try {
      return path.toAbsolutePath().toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("class path entry '" + path + "' cannot be read", e);
    }
  }

  /** Empty for the classes that ranks share: the JDK's, the library's, and those not found here. */
  private Optional<Definition> read(String className) {
    String file = className.replace('.', '/') + ".class";
    boolean isLibrary =
        className.startsWith("dev.tutti.")
            && !className.startsWith("dev.tutti.examples.")
            && files.getParent().getResource(file) != null;
    URL url = files.findResource(file);
    if (url == null
        || isLibrary
        || ClassLoader.getPlatformClassLoader().getResource(file) != null) {
      return Optional.empty();
    }
    try (InputStream bytes = url.openStream()) {
      CodeSource source = new CodeSource(entryOf(url), (CodeSigner[]) null);
      return Optional.of(new Definition(ExitRewriter.rewrite(bytes.readAllBytes(), files), source));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + url, e);
    }
  }

  private @Nullable URL entryOf(URL classFile) {
    return Arrays.stream(files.getURLs())
        .filter(entry ->
            classFile.toString().startsWith(entry.toString())
                || classFile.getPath().startsWith(entry + "!"))
        .findFirst()
        .orElse(null);
  }

  /** Its parent finds resources, and the shared classes. */
  private final class RankLoader extends SecureClassLoader {
    RankLoader() {
      super(files);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
          return loaded;
        }
        Definition definition =
            definitions.computeIfAbsent(name, ProgramClasses.this::read).orElse(null);
        return definition == null
            ? super.loadClass(name, resolve)
            : defineClass(
                name, definition.bytes(), 0, definition.bytes().length, definition.source());
      }
    }
  }
}
