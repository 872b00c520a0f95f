package dev.tutti.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Where {@code java -jar tutti.jar} enters. That jar has only a manifest, which lists the rest. */
public final class JarStart {
  private static final String CLASS_PATH = "java.class.path";

  private JarStart() {}

  /** Spells the class path out, because a job's ranks get only some of its jars. */
  public static void main(String[] args) throws IOException {
    Path self = Path.of(System.getProperty(CLASS_PATH)).toRealPath();
    try (JarFile jar = new JarFile(self.toFile())) {
      String listed = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      System.setProperty(
          CLASS_PATH,
          Stream.of(listed.split(" +"))
              .map(entry -> self.resolveSibling(entry).toString())
              .collect(joining(File.pathSeparator)));
    }
    Start.main(args);
  }
}
