package dev.tutti.testing.junit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files through which a test and its rank processes talk. Each appears whole or not at all. */
record RunFolder(Path path) implements AutoCloseable {
  /** From the test: the call and the system properties. */
  static final String CALL = "call";

  /** From each rank, with its number appended. */
  static final String STARTED = "started-";

  /** From the first rank to fail: its number and what it threw. */
  static final String FAILURE = "failure";

  /** From the test, asking for each rank's {@link #STACK}. */
  static final String TIME_IS_UP = "time-is-up";

  /** From each rank, with its number appended. */
  static final String STACK = "stack-";

  interface Content {
    void write(DataOutput out) throws IOException;
  }

  static RunFolder create() throws IOException {
    return new RunFolder(Files.createTempDirectory("tutti-test-").toAbsolutePath());
  }

  void write(String name, Content content) throws IOException {
    Path draft = Files.createTempFile(path, "draft-", "");
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      content.write(out);
    }
    if (!has(name)) {
      Files.move(draft, path.resolve(name), ATOMIC_MOVE);
    }
  }

  void signal(String name) throws IOException {
    Files.createFile(path.resolve(name));
  }

  boolean has(String name) {
    return Files.exists(path.resolve(name));
  }

  boolean hasFromAll(String name, int ranks) {
    return IntStream.range(0, ranks).allMatch(rank -> has(name + rank));
  }

  DataInputStream read(String name) throws IOException {
    return new DataInputStream(new BufferedInputStream(Files.newInputStream(path.resolve(name))));
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(path);
  }
}
