package dev.tutti.launcher.program;

import static java.util.stream.Collectors.joining;

import dev.tutti.launcher.LaunchException;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A class path as absolute entries, so that the compiler and class loaders read it as java does.
 */
public record ClassPath(List<Path> entries) {
  public static ClassPath parse(String text) {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.isEmpty() ? new String[0] : text.split(File.pathSeparator, -1)) {
      try {
        if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
          entries.addAll(jarsIn(Path.of(entry.substring(0, entry.length() - 1)).toAbsolutePath()));
        } else {
          entries.add(Path.of(entry).toAbsolutePath());
        }
      } catch (IOException | InvalidPathException e) {
        throw new LaunchException("cannot read the class path entry '" + entry + "': " + e, e);
      }
    }
    return new ClassPath(List.copyOf(entries));
  }

  public ClassPath plus(ClassPath later) {
    return new ClassPath(
        Stream.concat(entries.stream(), later.entries.stream()).distinct().toList());
  }

  /** A loader that sees these entries and the JDK, and nothing else of this JVM's. */
  URLClassLoader newLoader() throws MalformedURLException {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = entries.get(i).toUri().toURL();
    }
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  @Override
  public String toString() {
    return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  private static List<Path> jarsIn(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    }
  }
}
