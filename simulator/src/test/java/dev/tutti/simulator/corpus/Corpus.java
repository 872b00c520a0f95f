package dev.tutti.simulator.corpus;

import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.simulator.Finding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The programs of one class of error, each of which has a faulty and a correct version. */
final class Corpus {
  /** A program whose two versions differ where it reads {@code faulty}. */
  interface Twins {
    void run(Communicator comm, boolean faulty) throws Exception;
  }

  record Entry(String name, int ranks, Kind expected, Twins twins) {}

  final String errorClass;
  final List<Entry> entries = new ArrayList<>();

  Corpus(String errorClass) {
    this.errorClass = errorClass;
  }

  void add(String name, int ranks, Kind expected, Twins twins) {
    entries.add(new Entry(name, ranks, expected, twins));
  }

  static void forEachSendAndReceive(BiConsumer<Form, Form> action) {
    for (Form send : Form.values()) {
      for (Form receive : Form.values()) {
        action.accept(send, receive);
      }
    }
  }

  /** Each collective, blocking and then asynchronous. */
  static void forEachCollective(BiConsumer<Collective, Boolean> action) {
    for (Collective collective : Collective.values()) {
      action.accept(collective, false);
      action.accept(collective, true);
    }
  }

  static Span ints(int... values) {
    return Span.of(values);
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new IllegalStateException("the program's own assertion failed");
    }
  }

  @Override
  public String toString() {
    return errorClass;
  }
}
