package dev.tutti.codec;

import dev.tutti.codec.FormatException.Reason;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The declarations of the components as a label, such as {@code long id;double[] position}, and
 * then their values. A message thus describes each kind of record once.
 */
final class RecordFormat implements Format<Object> {
  private static final String SEPARATOR = ";";

  private final Constructor<?> constructor;
  private final List<Component> components;
  private final String declarations;

  /** The function gets the unfinished format, which the components of a recursive record need. */
  RecordFormat(Constructor<?> constructor, Function<RecordFormat, List<Component>> componentsOf) {
    this.constructor = constructor;
    components = List.copyOf(componentsOf.apply(this));
    StringJoiner text = new StringJoiner(SEPARATOR);
    for (Component component : components) {
      text.add(component.declaration());
    }
    declarations = text.toString();
  }

  @Override
  public Class<?> type() {
    return constructor.getDeclaringClass();
  }

  @Override
  public String shape() {
    return "record";
  }

  @Override
  public void write(Object value, MessageOutput out) throws IOException {
    Object record = type().cast(value);
    out.nesting.enter();
    out.writeLabel(declarations);
    for (Component component : components) {
      component.write(record, out);
    }
    out.nesting.leave();
  }

  @Override
  public Object read(MessageInput in) throws IOException {
    in.nesting.enter();
    String sent = in.readLabel();
    if (!sent.equals(declarations)) {
      throw differenceFrom(sent);
    }
    @Nullable Object[] values = new @Nullable Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = components.get(i).read(in);
    }
    in.nesting.leave();
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new FormatException(
          "the constructor of " + type().getSimpleName() + " threw " + cause, cause);
    }
  }

  private FormatException differenceFrom(String sent) {
    String[] theirs = sent.split(SEPARATOR, -1);
    String[] ours = declarations.split(SEPARATOR, -1);
    int place = Arrays.mismatch(theirs, ours);
    return new FormatException(
        Reason.OTHER_TYPE,
        "the sender's record differs from %s in component %d, which is %s there and %s here"
            .formatted(
                type().getSimpleName(), place + 1, quoted(theirs, place), quoted(ours, place)));
  }

  private static String quoted(String[] declared, int place) {
    return place < declared.length && !declared[place].isEmpty()
        ? "'%.200s'".formatted(declared[place])
        : "missing";
  }
}
