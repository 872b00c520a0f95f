package dev.tutti.testing.junit;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * What a rank needs in order to call a test. It travels to another process as names.
 *
 * @param classes those to instantiate, from the outermost to the nested one that has the method
 * @param paths the method's arguments of that type
 */
record TestCall(
    List<Class<?>> classes, Method method, List<Path> paths, String displayName, Set<String> tags)
    implements TestInfo {

  static TestCall of(ExtensionContext context, List<Object> arguments) {
    return new TestCall(
        context.getRequiredTestInstances().getAllInstances().stream()
            .<Class<?>>map(Object::getClass)
            .toList(),
        context.getRequiredTestMethod(),
        arguments.stream().filter(Path.class::isInstance).map(Path.class::cast).toList(),
        context.getDisplayName(),
        context.getTags());
  }

  static TestCall read(DataInput in) throws IOException, ReflectiveOperationException {
    List<Class<?>> classes = readClasses(in);
    Class<?> owner = load(LongText.readText(in));
    Method method =
        owner.getDeclaredMethod(LongText.readText(in), readClasses(in).toArray(Class<?>[]::new));
    return new TestCall(
        classes,
        method,
        LongText.readTexts(in).stream().map(Path::of).toList(),
        LongText.readText(in),
        Set.copyOf(LongText.readTexts(in)));
  }

  void write(DataOutput out) throws IOException {
    writeClasses(out, classes);
    LongText.writeText(out, method.getDeclaringClass().getName());
    LongText.writeText(out, method.getName());
    writeClasses(out, List.of(method.getParameterTypes()));
    LongText.writeTexts(out, paths.stream().map(Path::toString).toList());
    LongText.writeText(out, displayName);
    LongText.writeTexts(out, List.copyOf(tags));
  }

  @Override
  public String getDisplayName() {
    return displayName;
  }

  @Override
  public Set<String> getTags() {
    return tags;
  }

  @Override
  public Optional<Class<?>> getTestClass() {
    return Optional.of(classes.getLast());
  }

  @Override
  public Optional<Method> getTestMethod() {
    return Optional.of(method);
  }

  private static void writeClasses(DataOutput out, List<Class<?>> classes) throws IOException {
    LongText.writeTexts(out, classes.stream().map(Class::getName).toList());
  }

  private static List<Class<?>> readClasses(DataInput in)
      throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : LongText.readTexts(in)) {
      classes.add(load(name));
    }
    return classes;
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, ClassLoader.getSystemClassLoader());
  }
}
