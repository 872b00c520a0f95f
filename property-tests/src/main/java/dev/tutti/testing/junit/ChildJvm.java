package dev.tutti.testing.junit;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes a rank's JVM resemble the one that JUnit runs in. */
final class ChildJvm {
  // Not agents, whose ports and files cannot be shared, or heap sizes meant for one JVM.
  private static final Pattern INHERITED_OPTION =
      Pattern.compile(
          "-Xss.*|--enable-preview|--(add-opens|add-exports|enable-native-access)=(.*=)?ALL-UNNAMED"
              + "|--add-modules=jdk\\..*|-(ea|da|enableassertions|disableassertions)(:.*)?");

  private static final Pattern OWN_PROPERTY = Pattern.compile("(java|jdk|sun|tutti)\\..*");

  private ChildJvm() {}

  static List<String> options(Class<?> testClass) {
    List<String> options = new ArrayList<>();
    if (testClass.desiredAssertionStatus()) {
      options.add("-ea"); // Surefire enables assertions without an option.
    }
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(INHERITED_OPTION.asMatchPredicate())
        .forEach(options::add);
    return options;
  }

  /** Runners load tests from the class path, the module path or a class loader of their own. */
  static String classPath(Class<?> testClass) throws URISyntaxException {
    List<URL> urls = new ArrayList<>();
    for (var loader = testClass.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader urlLoader) {
        urls.addAll(0, Arrays.asList(urlLoader.getURLs()));
      }
    }
    CodeSource source = testClass.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      urls.add(source.getLocation());
    }
    Set<String> entries = new LinkedHashSet<>();
    entries.add(System.getProperty("java.class.path", ""));
    for (URL url : urls) {
      if (url.getProtocol().equals("file")) {
        entries.add(Path.of(url.toURI()).toString());
      }
    }
    entries.add(System.getProperty("jdk.module.path", ""));
    entries.remove("");
    return String.join(File.pathSeparator, entries);
  }

  /** In a file, because a command line is short, and other users can read it. */
  static void writeProperties(DataOutput out) throws IOException {
    List<String> names =
        System.getProperties().stringPropertyNames().stream()
            .filter(OWN_PROPERTY.asMatchPredicate().negate())
            .toList();
    LongText.writeTexts(out, names);
    for (String name : names) {
      LongText.writeText(out, System.getProperty(name, ""));
    }
  }

  static void adoptProperties(DataInput in) throws IOException {
    for (String name : LongText.readTexts(in)) {
      System.getProperties().putIfAbsent(name, LongText.readText(in));
    }
  }
}
