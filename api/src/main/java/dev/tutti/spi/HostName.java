package dev.tutti.spi;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Finds the machine's name without asking a name server, which can take seconds on macOS. */
public final class HostName {
  private static final String UNNAMED = "localhost";
  private static final Path LINUX_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

  private HostName() {}

  /** The name that the machine gives itself. */
  public static String ofThisMachine() {
    try {
      if (Files.isReadable(LINUX_HOST_NAME)) {
        return Files.readAllLines(LINUX_HOST_NAME).getFirst();
      }
      String windowsName = System.getenv("COMPUTERNAME");
      return windowsName != null ? windowsName : fromUname();
    } catch (IOException unnamed) {
      return UNNAMED;
    }
  }

  static String fromUname() throws IOException {
    try (BufferedReader output = new ProcessBuilder("uname", "-n").start().inputReader()) {
      return Objects.requireNonNullElse(output.readLine(), UNNAMED);
    }
  }
}
