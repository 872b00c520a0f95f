package dev.tutti.launcher.program;

import dev.tutti.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * What {@code java -jar} would take from a jar's manifest. Class loaders follow its {@code
 * Class-Path} by themselves.
 */
record ProgramJar(Path file, String mainClass, List<String> jvmOptions) {
  static boolean isNamedBy(String program) {
    return program.toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  static ProgramJar read(String name) {
    Path file = Path.of(name).toAbsolutePath();
    if (Files.notExists(file)) {
      throw new LaunchException("jar " + name + " does not exist");
    }
    Attributes manifest;
    try (JarFile jar = new JarFile(file.toFile())) {
      manifest =
          Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
    } catch (IOException e) {
      throw new LaunchException("cannot read the jar " + name + ": " + e.getMessage(), e);
    }
    String mainClass = valueOf(manifest, "Main-Class").replace('/', '.');
    if (mainClass.isEmpty()) {
      throw new LaunchException(
          "the manifest of %s has no Main-Class; name the class, as in -cp %s com.example.Main"
              .formatted(name, name));
    }
    List<String> options = new ArrayList<>();
    for (String key : List.of("Add-Exports", "Add-Opens")) {
      for (String target : valueOf(manifest, key).split("\\s+", -1)) {
        if (!target.isEmpty()) {
          options.add("--" + key.toLowerCase(Locale.ROOT) + "=" + target + "=ALL-UNNAMED");
        }
      }
    }
    return new ProgramJar(file, mainClass, options);
  }

  private static String valueOf(Attributes manifest, String key) {
    return Objects.requireNonNullElse(manifest.getValue(key), "").strip();
  }
}
