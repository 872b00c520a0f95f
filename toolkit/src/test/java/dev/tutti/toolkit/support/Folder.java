package dev.tutti.toolkit.support;

import dev.tutti.toolkit.io.SharedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A temporary folder for a property, to which JUnit gives none. */
public final class Folder implements AutoCloseable {
  public final Path path;

  public Folder() throws IOException {
    path = Files.createTempDirectory("tutti für");
  }

  public static List<String> namesIn(Path folder) throws IOException {
    return SharedFile.list(folder).stream().map(entry -> entry.getFileName().toString()).toList();
  }

  @Override
  public void close() throws IOException {
    SharedFile.delete(path);
  }
}
