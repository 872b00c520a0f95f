package dev.tutti.spi;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's entry point, in any form that the {@code java} command accepts, for launchers. */
public final class MainMethod {
  private final Class<?> type;
  private final Method method;

  private MainMethod(Class<?> type, Method method) {
    this.type = type;
    this.method = method;
  }

  /**
   * Finds the entry point of a class, without initialising the class.
   *
   * @throws IllegalArgumentException if there is no such class or method
   */
  public static MainMethod of(String className, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(className, false, loader);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException("class " + className + " is not on the class path", e);
    }
    Method method = find(type, String[].class);
    if (method == null) {
      method = find(type);
    }
    if (method == null) {
      throw new IllegalArgumentException("class " + className + " has no main method");
    }
    return new MainMethod(type, method);
  }

  /** Runs the program, and throws whatever it throws. */
  public void invoke(List<String> arguments) throws Throwable {
    try {
      Object instance = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      method.setAccessible(true);
      if (method.getParameterCount() == 0) {
        method.invoke(instance);
      } else {
        method.invoke(instance, (Object) arguments.toArray(String[]::new));
      }
    } catch (InvocationTargetException e) {
      throw e.getCause() == null ? e : e.getCause();
    }
  }

  private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method[] methods : List.of(owner.getDeclaredMethods(), owner.getMethods())) {
        for (Method method : methods) {
          if (method.getName().equals("main")
              && method.getReturnType() == void.class
              && !Modifier.isPrivate(method.getModifiers())
              && List.of(method.getParameterTypes()).equals(List.of(parameters))) {
            return method;
          }
        }
      }
    }
    return null;
  }
}
