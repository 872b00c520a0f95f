package dev.tutti.cli.training;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the commands that make a rank's JIT compile the message path later, and inline none of its
 * long methods. Left alone, it compiles each of them again inside every caller, on the cores that
 * the ranks need. A program's own methods, and those that it calls for each element, are not named.
 */
public final class CompileCommands {
  /** HotSpot's own limit is 325. Less saves little more compiling, and slows a warm call. */
  private static final int LONGEST_INLINED_BYTES = 64;

  /** These have no loops over elements, so compiling one of their methods seldom pays early. */
  private static final List<String> MESSAGE_PATH =
      List.of(
          "dev/tutti/engine/",
          "dev/tutti/sharedmemory/",
          "dev/tutti/mpi/protocol/",
          "dev/tutti/diagnostics/profile/");

  private static final String THRESHOLD_SCALING = "4.0";

  /** Where the message path enters those loops. */
  private static final List<String> ENTRANCES =
      List.of("dev/tutti/host/HostSpace.class", "dev/tutti/host/HostWorkspace.class");

  /** It is short, but inlines much of the JDK. */
  private static final String COPY = "dev/tutti/copy/Segments.copy";

  private CompileCommands() {}

  /** The lines of a {@code -XX:CompileCommandFile}, for the classes in some jars and folders. */
  public static List<String> of(List<Path> classPath) throws IOException {
    List<String> methods = new ArrayList<>(List.of(COPY));
    for (Path entry : classPath) {
      if (Files.isDirectory(entry)) {
        addMethods(entry, methods);
      } else {
        try (FileSystem jar = FileSystems.newFileSystem(entry)) {
          addMethods(jar.getPath("/"), methods);
        }
      }
    }
    List<String> lines = new ArrayList<>(List.of("quiet"));
    for (String folder : MESSAGE_PATH) {
      lines.add("CompileThresholdScaling," + folder + "*.*," + THRESHOLD_SCALING);
    }
    methods.stream().sorted().forEach(method -> lines.add("dontinline," + method));
    return lines;
  }

  private static void addMethods(Path root, List<String> methods) throws IOException {
    for (String part : Stream.concat(MESSAGE_PATH.stream(), ENTRANCES.stream()).toList()) {
      if (!Files.exists(root.resolve(part))) {
        continue;
      }
      try (Stream<Path> files = Files.walk(root.resolve(part))) {
        for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
          ClassModel type = ClassFile.of().parse(file);
          for (MethodModel method : type.methods()) {
            if (method.code().orElse(null) instanceof CodeAttribute code
                && code.codeLength() > LONGEST_INLINED_BYTES) {
              methods.add(
                  type.thisClass().asInternalName()
                      + "."
                      + method.methodName()
                      + method.methodType());
            }
          }
        }
      }
    }
  }
}
