package dev.tutti.engine.front;

import static java.util.Objects.requireNonNull;

import dev.tutti.PersistentRequest;
import dev.tutti.PointToPoint;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Invocation;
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
