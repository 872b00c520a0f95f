package dev.tutti;

import dev.tutti.request.MappedRequest;
import java.util.Optional;

/**
 * The calls of a {@link Communicator} that pass a message from one rank to another, or to itself.
 *
 * <p>A tag is any non-negative int. Two messages from one sender that match the same receive arrive
 * in the order sent. A send may or may not wait for its receive.
 *
 * <p>Only the library implements this interface, so it can gain methods.
 */
public interface PointToPoint extends Ranks {
  /** As a source, matches every sender. No slip such as {@code rank() - 1} gives its value. */
  int ANY_SOURCE = -1_000_000_000;

  /** As the tag of a receive or probe, matches every tag. */
  int ANY_TAG = -1;

  /** A source or destination with which a call completes at once, as at the edge of a grid. */
  int NO_RANK = Integer.MIN_VALUE;

  /** Sends the elements, and returns when they may be changed again. */
  void send(Span data, int destination, int tag);

  /** Sends a value, for {@link #receiveValue}. */
  default <T> void sendValue(T value, Codec<T> codec, int destination, int tag) {
    send(new Encoding<>(codec, "sendValue", rank()).encode(value), destination, tag);
  }

  /** Starts {@link #send(Span, int, int)}. */
  Request sendAsync(Span data, int destination, int tag);

  /** Starts {@link #sendValue}. The value is encoded at once, so it may be changed afterwards. */
  default <T> Request sendValueAsync(T value, Codec<T> codec, int destination, int tag) {
    return sendAsync(
        new Encoding<>(codec, "sendValueAsync", rank()).encode(value), destination, tag);
  }

  /** Like {@link #send}, but returns only once a receive has matched the message. */
  void sendSynchronous(Span data, int destination, int tag);

  /** Starts {@link #sendSynchronous}. */
  Request sendSynchronousAsync(Span data, int destination, int tag);

  /**
   * Receives a message into the start of a span, and leaves the rest untouched.
   *
   * @throws TuttiException if the message is longer or of another type; it is then discarded
   */
  Status receive(Span data, int source, int tag);

  /**
   * Receives a message of any length and type into new memory. No other thread can take it halfway.
   */
  default Message receive(int source, int tag) {
    Status status = probe(source, tag);
    Span data = Span.zeros(status.type(), status.count());
    receive(data, status.source(), status.tag());
    return new Message(status.source(), status.tag(), data);
  }

  /**
   * Receives a value that was sent with the same codec.
   *
   * @throws TuttiException if the source is {@link #NO_RANK}, from which no value can come
   */
  default <T> T receiveValue(Codec<T> codec, int source, int tag) {
    Encoding<T> encoding = new Encoding<>(codec, "receiveValue", rank());
    Message message = receive(source, tag);
    requireSender(source, "receiveValue");
    return decode(message, encoding).value();
  }

  /** Like {@link #receiveValue}, but also says who sent the value, and with which tag. */
  default <T> Received<T> receiveValueWithSource(Codec<T> codec, int source, int tag) {
    Encoding<T> encoding = new Encoding<>(codec, "receiveValueWithSource", rank());
    requireSender(source, "receiveValueWithSource");
    return decode(receive(source, tag), encoding);
  }

  /** Starts {@link #receiveValueWithSource}. The value is decoded when its result is asked for. */
  default <T> ResultRequest<Received<T>> receiveValueAsync(Codec<T> codec, int source, int tag) {
    Encoding<T> encoding = new Encoding<>(codec, "receiveValueAsync", rank());
    requireSender(source, "receiveValueAsync");
    ResultRequest<Message> message = receiveAsync(source, tag);
    return new MappedRequest<>(message, () -> decode(message.result(), encoding));
  }

  /** Starts {@link #receive(int, int)}. */
  ResultRequest<Message> receiveAsync(int source, int tag);

  /** Starts {@link #receive(Span, int, int)}. */
  Request receiveAsync(Span data, int source, int tag);

  /** Sends and receives at once, so that ranks in a ring do not wait for each other for ever. */
  Status sendReceive(
      Span send, int destination, int sendTag, Span receive, int source, int receiveTag);

  /** Waits for a message that a receive would match, and describes it without receiving it. */
  Status probe(int source, int tag);

  /** Like {@link #probe}, but does not wait. */
  Optional<Status> tryProbe(int source, int tag);

  /** Declares a send to be started many times. */
  PersistentRequest prepareSend(Span data, int destination, int tag);

  /** Declares a receive to be started many times. */
  PersistentRequest prepareReceive(Span data, int source, int tag);

  private void requireSender(int source, String call) {
    if (source == NO_RANK) {
      throw Arguments.error(
          TuttiException.Kind.INVALID_ARGUMENT,
          call,
          rank(),
          "the source is NO_RANK, so there is no value to return; skip the call at such an edge",
          null);
    }
  }

  private static <T> Received<T> decode(Message message, Encoding<T> encoding) {
    return new Received<>(
        message.source(), message.tag(), encoding.decode(message.data(), message.source()));
  }
}
