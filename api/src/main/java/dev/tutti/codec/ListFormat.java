package dev.tutti.codec;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A length and the elements. */
public record ListFormat<E>(Format<E> element) implements Format<List<E>> {
  @Override
  public Class<?> type() {
    return List.class;
  }

  @Override
  public String shape() {
    return "List<" + element.shape() + ">";
  }

  @Override
  public void write(List<E> list, MessageOutput out) throws IOException {
    out.nesting.enter();
    out.writeInt(list.size());
    for (E item : list) {
      element.write(FormatException.present(item, "an element"), out);
    }
    out.nesting.leave();
  }

  @Override
  public List<E> read(MessageInput in) throws IOException {
    in.nesting.enter();
    // It is not sized ahead, since each of many nested lists could claim all the bytes.
    List<E> list = new ArrayList<>();
    for (int left = in.readLength("a list or array", 1); left > 0; left--) {
      list.add(element.read(in));
    }
    in.nesting.leave();
    return list;
  }
}
