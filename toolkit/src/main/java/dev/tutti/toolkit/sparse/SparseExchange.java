package dev.tutti.toolkit.sparse;

import static java.util.Objects.requireNonNull;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Message;
import dev.tutti.RequestSet;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Rounds in which each rank sends to a few others, which do not know who will send. A rank's time
 * and memory grow with its own messages, and with the logarithm of the rank count.
 *
 * {@snippet :
 * try (SparseExchange sparse = SparseExchange.open(comm)) {
 *   Map<Integer, String> outgoing = Map.of(comm.rank() / 2, "hello");
 *   SortedMap<Integer, String> bySender = sparse.exchangeValues(outgoing, Codec.STRING);
 * }
 * }
 */
public final class SparseExchange implements AutoCloseable {
  private enum Event {
    ARRIVED,
    DELIVERED,
    ALL_DELIVERED
  }

  private final Communicator comm;

  // A rank can be at most one round ahead of another, so two tags keep rounds apart.
  private int tag;

  private SparseExchange(Communicator comm) {
    this.comm = comm;
  }

  /** Collectively prepares for any number of rounds, whose messages meet no others. */
  public static SparseExchange open(Communicator comm) {
    requireNonNull(comm, "SparseExchange.open: the communicator is null");
    return new SparseExchange(comm.duplicate());
  }

  /**
   * Collectively sends each span to its rank, which may be this one. They may be of any types and
   * lengths, and an empty one arrives too.
   *
   * @return what was sent here in this round, by sender, in new memory
   */
  public SortedMap<Integer, Span> exchange(Map<Integer, Span> outgoing) {
    Call call = new Call(comm, "SparseExchange.exchange");
    return round(call.comm(), checked(call, outgoing));
  }

  /** Like {@link #exchange}, for values. */
  public <T> SortedMap<Integer, T> exchangeValues(
      Map<Integer, ? extends T> outgoing, Codec<T> codec) {
    Call call = new Call(comm, "SparseExchange.exchangeValues");
    call.present(codec, "the codec");
    SortedMap<Integer, Span> encoded = new TreeMap<>();
    checked(call, outgoing)
        .forEach((rank, value) ->
            encoded.put(
                rank, Span.of(Values.<T>encode(call, codec, value, "the value for rank " + rank))));
    SortedMap<Integer, T> values = new TreeMap<>();
    round(call.comm(), encoded)
        .forEach((rank, data) -> {
          if (data.type() != ElementType.BYTE) {
            throw call.error(
                Kind.TYPE_MISMATCH, "rank %d sent %s, not a value".formatted(rank, data), null);
          }
          values.put(
              rank, Values.decode(call, codec, data.toByteArray(), "the value from rank " + rank));
        });
    return values;
  }

  /** Forbids further rounds. It does not communicate. */
  @Override
  public void close() {
    comm.close();
  }

  /**
   * A synchronous send completes once it is matched, and a rank enters the barrier when all of its
   * sends have. So after the barrier no message of this round is unmatched.
   */
  private SortedMap<Integer, Span> round(Communicator named, SortedMap<Integer, Span> outgoing) {
    RequestSet<Event> events = new RequestSet<>();
    outgoing.forEach(
        (rank, data) -> events.add(Event.DELIVERED, named.sendSynchronousAsync(data, rank, tag)));
    int undelivered = outgoing.size();
    if (undelivered == 0) {
      events.add(Event.ALL_DELIVERED, named.barrierAsync());
    }
    SortedMap<Integer, Span> incoming = new TreeMap<>();
    ResultRequest<Message> next = listen(named, events);
    for (boolean isOver = false; !isOver; ) {
      for (Event event : events.awaitSome()) {
        switch (event) {
          case ARRIVED -> {
            keep(next.result(), incoming);
            next = listen(named, events);
          }
          case DELIVERED -> {
            if (--undelivered == 0) {
              events.add(Event.ALL_DELIVERED, named.barrierAsync());
            }
          }
          case ALL_DELIVERED -> isOver = true;
        }
      }
    }
    if (!next.cancel()) {
      keep(next.result(), incoming);
    }
    tag ^= 1;
    return incoming;
  }

  private ResultRequest<Message> listen(Communicator named, RequestSet<Event> events) {
    ResultRequest<Message> receive = named.receiveAsync(Communicator.ANY_SOURCE, tag);
    events.add(Event.ARRIVED, receive);
    return receive;
  }

  private static void keep(Message message, SortedMap<Integer, Span> incoming) {
    incoming.put(message.source(), message.data());
  }

  /** In order of rank, so that the calls do not depend on the kind of map. */
  private <V> SortedMap<Integer, V> checked(Call call, Map<Integer, V> outgoing) {
    SortedMap<Integer, V> sorted = new TreeMap<>();
    call.present(outgoing, "the map")
        .forEach((rank, item) -> {
          if (call.present(rank, "a destination") < 0 || rank >= comm.size()) {
            throw call.invalid(
                "the destination %d is outside 0..%d".formatted(rank, comm.size() - 1));
          }
          sorted.put(rank, call.present(item, "what is to go to rank " + rank));
        });
    return sorted;
  }
}
