package dev.tutti.replay;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Waits for one request of a long list at a time. Stored journals hold its calls, so they never
 * change.
 */
final class ManyRequests {
  static final int STORED_COUNT = 20;

  private ManyRequests() {}

  public static void main(String[] args) {
    System.out.println(run(Tutti::open, STORED_COUNT));
  }

  /** Returns the values in the order in which they came. */
  static List<Integer> run(Supplier<Communicator> open, int count) {
    try (Communicator comm = open.get()) {
      Span values = Span.of(new int[count]);
      List<Request> requests = new ArrayList<>();
      for (int tag = 0; tag < count; tag++) {
        requests.add(comm.receiveAsync(values.slice(tag, 1), 0, tag));
      }
      for (int tag = count - 1; tag >= 0; tag--) {
        comm.send(Span.of(new int[] {tag}), 0, tag);
      }
      List<Integer> order = new ArrayList<>();
      for (int i = Request.awaitAny(requests); i >= 0; i = Request.awaitAny(requests)) {
        order.add(values.getInt(i));
      }
      return order;
    }
  }
}
