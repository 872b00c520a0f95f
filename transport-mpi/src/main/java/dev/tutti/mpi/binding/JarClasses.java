package dev.tutti.mpi.binding;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reaches the classes of {@code mpi.jar} by name, so that Tutti builds without it. */
final class JarClasses {
  private final ClassLoader loader;
  private final Map<String, Method> methods = new ConcurrentHashMap<>();
  private final Map<String, Object> constants = new ConcurrentHashMap<>();

  JarClasses(ClassLoader loader) {
    this.loader = loader;
  }

  /** A static field of {@code mpi.MPI}. */
  Object constant(String name) {
    return constants.computeIfAbsent(name, this::read);
  }

  /** Calls the method with that name and number of parameters. */
  @Nullable Object call(String owner, String name, @Nullable Object target, Object... arguments) {
    try {
      return method(owner, name, arguments.length).invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw translate(owner + "." + name, Objects.requireNonNullElse(e.getCause(), e));
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Calls a method of a communicator that has a result. */
  Object ask(Object comm, String name, Object... arguments) {
    return Objects.requireNonNull(call("Comm", name, comm, arguments));
  }

  /** A method for the path of messages. All its reference types are {@code Object}. */
  MethodHandle handle(String owner, String name, int parameters) {
    try {
      MethodHandle handle = MethodHandles.publicLookup().unreflect(method(owner, name, parameters));
      return handle.asType(handle.type().erase());
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Turns an {@code MPIException}, the jar's only checked one, into Tutti's. */
  static RuntimeException translate(String method, Throwable thrown) {
    return thrown instanceof RuntimeException || thrown instanceof Error
        ? Downcalls.unchecked(thrown)
        : Library.failure(method, String.valueOf(thrown.getMessage()));
  }

  private Method method(String owner, String name, int parameters) {
    return methods.computeIfAbsent(
        owner + "." + name + "/" + parameters,
        key ->
            Arrays.stream(type(owner).getMethods())
                .filter(m -> m.getName().equals(name) && m.getParameterCount() == parameters)
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodError("mpi." + key)));
  }

  /** The present value of any static field of {@code mpi.MPI}. */
  Object read(String name) {
    try {
      Field field = type("MPI").getDeclaredField(name);
      field.setAccessible(true);
      return Objects.requireNonNull(field.get(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("mpi.MPI." + name, e);
    }
  }

  private Class<?> type(String name) {
    try {
      return Class.forName("mpi." + name, true, loader);
    } catch (ClassNotFoundException e) {
      throw new LinkageError("mpi." + name, e);
    }
  }
}
