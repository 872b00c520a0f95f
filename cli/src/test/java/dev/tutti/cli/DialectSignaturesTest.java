package dev.tutti.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each dialect has what a program can reach in its original, and hardly more. */
class DialectSignaturesTest {
  // MPJ Express makes its insides public too. The manual lists these.
  private static final Pattern MPJ_INSIDES =
      Pattern.compile(
          "mpi\\.(\\w*(Packer|Worker)\\w*|(Band|Bor|Bxor|Land|Lor|Lxor|Max|Min|Sum|Prod)\\w*"
              + "|(Native|Pure)Intracomm|IntracommImpl|ProcTree|BasicType|Contiguous|Indexed|Struct|Vector) .*"
              + "|.*(mpjdev\\.|srcID:|mpjbuf\\.Type).*|mpi\\.Group code:.*");

  // Tutti's one method, and what Open MPI 5.0 has added to the jar of 4.1.
  private static final Pattern ADDED =
      Pattern.compile(
          " (communicator\\(\\)|ERRORS_ABORT:|ERR_PROC_ABORTED:|allToAllw\\(java.lang.Object)");

  @ParameterizedTest
  @EnumSource
  void theSignaturesAreThoseOfTheOriginal(Original original) throws Exception {
    Set<String> theirs;
    try (FileSystem jar = FileSystems.newFileSystem(original.jar())) {
      theirs = signatures(original.jar(), jar.getPath("mpi"));
    }
    Set<String> ours = signaturesOf(original.facade());
    assertThat(theirs).hasSizeGreaterThan(300);
    assertThat(theirs.stream().filter(each -> !ours.contains(each)))
        .filteredOn(each -> original != Original.MPJ || !MPJ_INSIDES.matcher(each).matches())
        .isEmpty();
    assertThat(ours.stream().filter(each -> !theirs.contains(each)))
        .isNotEmpty()
        .allMatch(ADDED.asPredicate());
  }

  private static Set<String> signaturesOf(Path location) throws Exception {
    if (Files.isDirectory(location)) {
      return signatures(location, location.resolve("mpi"));
    }
    try (FileSystem jar = FileSystems.newFileSystem(location)) {
      return signatures(location, jar.getPath("mpi"));
    }
  }

  /** Inherited members count for each class, as they do when a program is linked. */
  private static Set<String> signatures(Path location, Path folder) throws Exception {
    Set<String> found = new TreeSet<>();
    try (URLClassLoader loader = loaderOf(location);
        Stream<Path> files = Files.list(folder)) {
      for (String file :
          files
              .map(path -> "" + path.getFileName())
              .filter(name -> name.endsWith(".class"))
              .toList()) {
        Class<?> type = Class.forName("mpi." + file.replace(".class", ""), false, loader);
        if (Modifier.isPublic(type.getModifiers())) {
          describe(type).forEach(member -> found.add(type.getName() + " " + member));
        }
      }
    }
    return found;
  }

  private static Stream<String> describe(Class<?> type) {
    Stream<Member> members =
        Stream.<Member[]>of(type.getConstructors(), type.getMethods(), type.getFields())
            .flatMap(Stream::of);
    if (type.getName().matches("mpi\\.Struct(\\$Data)?")
        && Modifier.isAbstract(type.getModifiers())) {
      members =
          Stream.concat(
              members,
              Stream.of(type.getDeclaredMethods())
                  .filter(each -> Modifier.isProtected(each.getModifiers())));
    }
    String kind =
        "is " + Modifier.toString(type.getModifiers()) + (isChecked(type) ? " checked" : "");
    return Stream.concat(Stream.of(kind), members.map(DialectSignaturesTest::describe));
  }

  private static String describe(Member member) {
    String flags =
        " "
            + Modifier.toString(
                member.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT));
    if (member instanceof Field field) {
      return field.getName() + ": " + field.getType().getTypeName() + flags;
    }
    Executable code = (Executable) member;
    String parameters =
        Stream.of(code.getParameterTypes())
            .map(Class::getTypeName)
            .collect(Collectors.joining(", ", "(", ")"));
    String thrown =
        Stream.of(code.getExceptionTypes())
            .filter(DialectSignaturesTest::isChecked)
            .map(Class::getName)
            .toList()
            .toString();
    return code instanceof Constructor<?>
        ? "<init>" + parameters + thrown
        : code.getName()
            + parameters
            + ((Method) code).getReturnType().getTypeName()
            + thrown
            + flags;
  }

  private static boolean isChecked(Class<?> type) {
    return Exception.class.isAssignableFrom(type) && !RuntimeException.class.isAssignableFrom(type);
  }

  /**
   * This JVM's class path has both dialects, so their packages must come from the location alone.
   */
  private static URLClassLoader loaderOf(Path location) throws IOException {
    ClassLoader rest =
        new ClassLoader(DialectSignaturesTest.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.matches("(mpi|mpjbuf|mpjdev)\\..*")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    URL log4j = Path.of("/usr/share/java/log4j-1.2.jar").toUri().toURL();
    return new URLClassLoader(new URL[] {location.toUri().toURL(), log4j}, rest);
  }
}
