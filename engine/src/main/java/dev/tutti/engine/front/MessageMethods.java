package dev.tutti.engine.front;

import static dev.tutti.PointToPoint.NO_RANK;
import static java.util.Objects.requireNonNull;

import dev.tutti.Message;
import dev.tutti.PersistentRequest;
import dev.tutti.PointToPoint;
import dev.tutti.Request;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
import dev.tutti.request.EngineRequest;
import dev.tutti.request.MappedRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes each point-to-point call. */
interface MessageMethods extends PointToPoint, CallSink {
  @Override
  default void send(Span data, int destination, int tag) {
    var _ = message(sending(CallType.SEND, false, data, destination, tag));
  }

  @Override
  default Request sendAsync(Span data, int destination, int tag) {
    return request(sending(CallType.SEND, true, data, destination, tag));
  }

  @Override
  default void sendSynchronous(Span data, int destination, int tag) {
    var _ = message(sending(CallType.SEND_SYNCHRONOUS, false, data, destination, tag));
  }

  @Override
  default Request sendSynchronousAsync(Span data, int destination, int tag) {
    return request(sending(CallType.SEND_SYNCHRONOUS, true, data, destination, tag));
  }

  @Override
  default PersistentRequest prepareSend(Span data, int destination, int tag) {
    return (PersistentRequest)
        request(sending(CallType.PREPARE_SEND, false, data, destination, tag));
  }

  @Override
  default Status receive(Span data, int source, int tag) {
    return requireNonNull(message(receiving(CallType.RECEIVE, false, data, source, tag)));
  }

  @Override
  default Request receiveAsync(Span data, int source, int tag) {
    return request(receiving(CallType.RECEIVE, true, data, source, tag));
  }

  @Override
  default Message receive(int source, int tag) {
    if (!backend().canReceiveNew()) {
      return PointToPoint.super.receive(source, tag);
    }
    Invocation call = receiving(CallType.RECEIVE_NEW, false, null, source, tag);
    try {
      Status status = requireNonNull(backend().message(call));
      return new Message(status.source(), status.tag(), (Span) requireNonNull(call.receive));
    } finally {
      end(call);
    }
  }

  @Override
  default ResultRequest<Message> receiveAsync(int source, int tag) {
    EngineRequest request =
        (EngineRequest) request(receiving(CallType.RECEIVE_NEW, true, null, source, tag));
    return new MappedRequest<>(
        request,
        () -> {
          Status status = request.await();
          if (status.source() == NO_RANK && source != NO_RANK) {
            throw new TuttiException(
                TuttiException.Kind.INVALID_STATE,
                "result on rank %d: %s was cancelled, so it has none".formatted(rank(), request));
          }
          return new Message(status.source(), status.tag(), requireNonNull(request.allocated()));
        });
  }

  @Override
  default PersistentRequest prepareReceive(Span data, int source, int tag) {
    return (PersistentRequest)
        request(receiving(CallType.PREPARE_RECEIVE, false, data, source, tag));
  }

  @Override
  default Status probe(int source, int tag) {
    return requireNonNull(message(receiving(CallType.PROBE, false, null, source, tag)));
  }

  @Override
  default Optional<Status> tryProbe(int source, int tag) {
    return Optional.ofNullable(message(receiving(CallType.TRY_PROBE, false, null, source, tag)));
  }

  @Override
  default Status sendReceive(
      Span send, int destination, int sendTag, Span receive, int source, int receiveTag) {
    Invocation call = sending(CallType.SEND_RECEIVE, false, send, destination, sendTag);
    call.receive = receive;
    call.source = source;
    call.receiveTag = receiveTag;
    return requireNonNull(message(call));
  }

  private Invocation sending(CallType type, boolean isAsync, Span data, int destination, int tag) {
    Invocation call = begin(type, isAsync);
    call.send = data;
    call.destination = destination;
    call.sendTag = tag;
    return call;
  }

  private Invocation receiving(
      CallType type, boolean isAsync, @Nullable Span data, int source, int tag) {
    Invocation call = begin(type, isAsync);
    call.receive = data;
    call.source = source;
    call.receiveTag = tag;
    return call;
  }
}
