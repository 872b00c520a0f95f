package dev.tutti.replay;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Message;
import dev.tutti.Op;
import dev.tutti.Received;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A program with synchronous sends, receives that allocate, request sets, subsets and a second
 * thread. The journal in {@code journals/v2-messages} is a run of it, so its calls must never
 * change.
 */
final class MessageTour {
  static final int RANKS = 3;

  private MessageTour() {}

  /** Returns what the rank learns. */
  static List<String> run(Supplier<Communicator> open) {
    try (Communicator comm = open.get()) {
      int next = (comm.rank() + 1) % RANKS;
      List<String> seen = new ArrayList<>();

      Request sent = comm.sendValueAsync("a" + comm.rank(), Codec.STRING, next, 1);
      seen.add(text(comm.receiveValueWithSource(Codec.STRING, ANY_SOURCE, 1)));
      sent.await();

      ResultRequest<Received<String>> value = comm.receiveValueAsync(Codec.STRING, ANY_SOURCE, 2);
      comm.sendValue("b" + comm.rank(), Codec.STRING, next, 2);
      seen.add(text(value.result()));

      RequestSet<String> set = new RequestSet<>();
      set.add("sent", comm.sendSynchronousAsync(Span.of(new int[] {comm.rank()}), next, 3));
      var _ = set.testSome();
      ResultRequest<Message> message = comm.receiveAsync(ANY_SOURCE, 3);
      set.add("received", message);
      while (!set.isEmpty()) {
        var _ = set.awaitSome();
      }
      seen.add("int " + message.result().data().getInt(0));

      try (Communicator reversed = comm.subset(2, 1, 0)) {
        CompletableFuture<Message> listener =
            CompletableFuture.supplyAsync(
                () -> reversed.receive(ANY_SOURCE, ANY_TAG), Thread::startVirtualThread);
        seen.add("sum " + comm.allreduce(comm.rank(), Op.SUM));
        reversed.sendSynchronous(
            Span.of(new long[] {comm.rank()}), comm.translateRank(next, reversed), 4);
        seen.add("long " + listener.join().data().getLong(0));
      }
      return seen;
    }
  }

  private static String text(Received<String> received) {
    return "%s from %d, tag %d".formatted(received.value(), received.source(), received.tag());
  }
}
