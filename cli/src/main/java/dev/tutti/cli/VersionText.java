package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import picocli.CommandLine.IVersionProvider;

/** The text of {@code --version}. The build writes the number into a resource. */
final class VersionText implements IVersionProvider {
  @Override
  public String[] getVersion() throws IOException {
    try (InputStream in = requireNonNull(VersionText.class.getResourceAsStream("version.txt"))) {
      String version = new String(in.readAllBytes(), UTF_8).strip();
      return new String[] {"tutti " + version + " on Java " + Runtime.version()};
    }
  }
}
