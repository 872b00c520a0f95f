package dev.tutti.codec;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;

/** A length and the elements, in a {@link StableOrder}. */
public record SetFormat<E>(Format<E> element) implements Format<Set<E>> {
  @Override
  public Class<?> type() {
    return Set.class;
  }

  @Override
  public String shape() {
    return "Set<" + element.shape() + ">";
  }

  @Override
  public void write(Set<E> set, MessageOutput out) throws IOException {
    StableOrder.write(set, set instanceof SequencedSet<?>, item -> item, element, _ -> {}, out);
  }

  @Override
  public Set<E> read(MessageInput in) throws IOException {
    in.nesting.enter();
    Set<E> set = new LinkedHashSet<>();
    for (int left = in.readLength("a set", 1); left > 0; left--) {
      if (!set.add(element.read(in))) {
        throw FormatException.damaged("element " + set.size() + " of a set equals an earlier one");
      }
    }
    in.nesting.leave();
    return set;
  }
}
