package dev.tutti.testing.junit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedFields;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.tutti.Communicator;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** What one rank does for a test, in JUnit's order, on instances of its own. */
final class Lifecycle {
  /** A method, and the index of its instance among the enclosing ones. */
  private record Step(int depth, Method method) {
    boolean isStatic() {
      return Modifier.isStatic(method.getModifiers());
    }

    boolean communicates() {
      return List.of(method.getParameterTypes()).contains(Communicator.class);
    }
  }

  private final TestCall test;
  private final List<Step> before = new ArrayList<>();
  private final List<Step> after = new ArrayList<>();

  Lifecycle(TestCall test) {
    this.test = test;
    before.addAll(steps(BeforeAll.class, TOP_DOWN));
    before.addAll(steps(BeforeEach.class, TOP_DOWN));
    before.add(new Step(test.classes().size() - 1, test.method()));
    after.addAll(steps(AfterEach.class, BOTTOM_UP));
    after.addAll(steps(AfterAll.class, BOTTOM_UP));
  }

  /** Leaves out the static methods, for ranks in the JVM where JUnit calls those. */
  Lifecycle withoutStatics() {
    Lifecycle lifecycle = new Lifecycle(test);
    lifecycle.before.removeIf(Step::isStatic);
    lifecycle.after.removeIf(Step::isStatic);
    return lifecycle;
  }

  /** Also on the simulator, so that a test that passes there can run in processes. */
  void refuseWhatCannotReachARank() {
    Stream.concat(before.stream(), after.stream())
        .forEach(step -> refuseParameters(step.method, 0));
    for (int depth = 0; depth < test.classes().size(); depth++) {
      refuseParameters(constructor(depth), depth == 0 ? 0 : 1);
      for (Field field : findAnnotatedFields(test.classes().get(depth), TempDir.class)) {
        throw Combinations.refusal(
            "the @TempDir field '%s' cannot reach the ranks; make it a parameter of the test method"
                .formatted(field.getName()));
      }
    }
  }

  /** Tells {@code onFailure} what went wrong before cleaning up, since that may never return. */
  void run(Communicator comm, Consumer<Throwable> onFailure) throws Exception {
    List<Object> instances = new ArrayList<>();
    Iterator<Step> cleanUp = after.iterator();
    try {
      for (int depth = 0; depth < test.classes().size(); depth++) {
        instances.add(instantiate(depth, depth == 0 ? null : instances.getLast(), comm));
      }
      before.forEach(step -> call(step, instances, comm));
      while (cleanUp.hasNext()) {
        call(cleanUp.next(), instances, comm);
      }
    } catch (Throwable failure) {
      onFailure.accept(failure);
      cleanUp.forEachRemaining(step -> cleanUpAfter(failure, step, instances, comm));
      throw failure;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void cleanUpAfter(
      Throwable failure, Step step, List<Object> instances, Communicator comm) {
    try {
      // The other ranks will not come to meet this one.
      if (!step.communicates() && step.depth < instances.size()) {
        call(step, instances, comm);
      }
    } catch (Throwable further) {
      if (further != failure) {
        failure.addSuppressed(further);
      }
    }
  }

  private void call(Step step, List<Object> instances, Communicator comm) {
    ReflectionSupport.invokeMethod(
        step.method, instances.get(step.depth), arguments(step.method, null, comm));
  }

  private Object instantiate(int depth, @Nullable Object outer, Communicator comm)
      throws Exception {
    Constructor<?> constructor = constructor(depth);
    constructor.setAccessible(true);
    try {
      return constructor.newInstance(arguments(constructor, outer, comm));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private Object[] arguments(Executable target, @Nullable Object outer, Communicator comm) {
    List<Object> arguments = new ArrayList<>();
    Iterator<Path> paths = test.paths().iterator();
    for (Class<?> type : target.getParameterTypes()) {
      if (outer != null && arguments.isEmpty()) {
        arguments.add(outer);
      } else if (type == Path.class) {
        arguments.add(paths.next());
      } else {
        arguments.add(type == TestInfo.class ? test : comm);
      }
    }
    return arguments.toArray();
  }

  private void refuseParameters(Executable target, int from) {
    List<Class<?>> types = List.of(target.getParameterTypes());
    for (Class<?> type : types.subList(from, types.size())) {
      boolean isSharedPath = type == Path.class && target.equals(test.method());
      if (type != Communicator.class && type != TestInfo.class && !isSharedPath) {
        throw Combinations.refusal(
            "the %s parameter of '%s' cannot reach the ranks; only a Communicator, a TestInfo and the test method's own Path can"
                .formatted(type.getSimpleName(), target.getName()));
      }
    }
  }

  /** JUnit has already insisted that there is only one. */
  private Constructor<?> constructor(int depth) {
    return Arrays.stream(test.classes().get(depth).getDeclaredConstructors())
        .filter(constructor -> !constructor.isSynthetic())
        .findFirst()
        .orElseThrow();
  }

  private List<Step> steps(Class<? extends Annotation> annotation, HierarchyTraversalMode order) {
    List<Step> steps = new ArrayList<>();
    int count = test.classes().size();
    for (int i = 0; i < count; i++) {
      int depth = order == TOP_DOWN ? i : count - 1 - i;
      findAnnotatedMethods(test.classes().get(depth), annotation, order)
          .forEach(method -> steps.add(new Step(depth, method)));
    }
    return steps;
  }
}
