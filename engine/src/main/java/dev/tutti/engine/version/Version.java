package dev.tutti.engine.version;

import dev.tutti.TransportInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the version that the build wrote beside this class. */
public final class Version {
  private Version() {}

  /** Describes a transport that rests on nothing but Tutti. */
  public static TransportInfo ofBuiltIn(String name) {
    return new TransportInfo(name, "Tutti", ofTutti());
  }

  public static String ofTutti() {
    try (InputStream text =
        Objects.requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
