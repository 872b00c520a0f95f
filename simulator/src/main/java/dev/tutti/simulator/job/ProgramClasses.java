package dev.tutti.simulator.job;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a program's classes once, and defines them afresh for each rank, with its own statics. */
final class ProgramClasses {
  /** A class as ranks get it. The array is never changed. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Definition(byte[] bytes, CodeSource source, StaticState state) {}

  private final URLClassLoader files;
  private final boolean isChecked;
  private final Map<String, Optional<Definition>> definitions = new ConcurrentHashMap<>();

  /** The classes of a checked program have virtual time, and can be reset. */
  ProgramClasses(String classPath, boolean isChecked) {
    this.isChecked = isChecked;
    URL[] urls =
        Arrays.stream(classPath.split(File.pathSeparator, -1))
            .flatMap(ProgramClasses::expand)
            .map(ProgramClasses::url)
            .toArray(URL[]::new);
    files = new URLClassLoader(urls, ProgramClasses.class.getClassLoader());
  }

  RankLoader newLoader() {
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
      return Optional.of(rewrite(bytes.readAllBytes(), source));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + url, e);
    }
  }

  private Definition rewrite(byte[] original, CodeSource source) {
    ClassFile format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(files)));
    byte[] bytes = original;
    ClassModel model = format.parse(bytes);
    if (new CallRewriter(isChecked).appliesTo(model)) {
      CodeTransform calls = CodeTransform.ofStateful(() -> new CallRewriter(isChecked));
      bytes = format.transformClass(model, ClassTransform.transformingMethodBodies(calls));
      model = format.parse(bytes);
    }
    StaticState state = isChecked ? StaticState.of(model) : StaticState.NOT_RESETTABLE;
    if (state == StaticState.RESETTABLE) {
      bytes = format.transformClass(model, StaticState.addingReset(model));
    }
    return new Definition(bytes, source, state);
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
  final class RankLoader extends SecureClassLoader {
    private final List<Class<?>> resettable = new ArrayList<>();
    private boolean isResettable = true;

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
        if (definition == null) {
          return super.loadClass(name, resolve);
        }
        Class<?> type =
            defineClass(
                name, definition.bytes(), 0, definition.bytes().length, definition.source());
        isResettable &= definition.state() != StaticState.NOT_RESETTABLE;
        if (definition.state() == StaticState.RESETTABLE) {
          resettable.add(type);
        }
        return type;
      }
    }

    /** Gives all static fields their first values, and says whether that was possible. */
    boolean reset() {
      try {
        // Looking a method up, or running it, may load further classes.
        for (int i = 0; i < resettable.size() && isResettable; i++) {
          Method reset = resettable.get(i).getDeclaredMethod(StaticState.RESET_METHOD);
          reset.setAccessible(true);
          reset.invoke(null);
        }
        return isResettable;
      } catch (ReflectiveOperationException | LinkageError e) {
        return false;
      }
    }
  }
}
