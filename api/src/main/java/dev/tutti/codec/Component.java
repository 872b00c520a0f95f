package dev.tutti.codec;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** One component of a record. Unless it is a primitive, a flag first says whether it is there. */
record Component(Method accessor, Format<Object> format) {
  /** Such as {@code double mass}. */
  String declaration() {
    return (isPrimitive() ? accessor.getReturnType().getName() : format.shape())
        + " "
        + accessor.getName();
  }

  void write(Object record, MessageOutput out) throws FormatException {
    try {
      Object value = accessor.invoke(record);
      if (!isPrimitive()) {
        out.writeBoolean(value != null);
      }
      if (value != null) {
        format.write(value, out);
      }
    } catch (InvocationTargetException e) {
      throw located(new FormatException("the accessor threw " + e.getCause(), e.getCause()));
    } catch (IOException | IllegalAccessException | ClassCastException e) {
      // A cast fails if the user gave a codec for another class than the component's.
      throw located(e);
    }
  }

  @Nullable Object read(MessageInput in) throws FormatException {
    try {
      return isPrimitive() || in.readFlag() ? format.read(in) : null;
    } catch (IOException e) {
      throw located(e);
    }
  }

  private boolean isPrimitive() {
    return accessor.getReturnType().isPrimitive();
  }

  private FormatException located(Exception failure) {
    return FormatException.of(failure)
        .within(accessor.getDeclaringClass().getSimpleName() + "." + accessor.getName());
  }
}
