package dev.tutti.compat.call;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Message;
import dev.tutti.Request;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.ObjectMessages;
import dev.tutti.compat.buffer.Target;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.comm.SendBuffer;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.request.MpiStatus;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.RequestHandle;
import java.util.Optional;

/** The point-to-point calls. A ready send is a standard one, as the standard allows. */
public final class Messages {
  /** When a send is complete. */
  public enum Mode {
    STANDARD,
    SYNCHRONOUS,
    BUFFERED
  }

  private Messages() {}

  public static Operation send(Call call, Mode mode, Data data, int destination, int tag) {
    Communicator comm = call.tutti();
    int to = call.destination(destination);
    call.sendTag(tag);
    if (mode == Mode.BUFFERED && to != Communicator.NO_RANK) {
      SendBuffer buffer = call.comm().process.sendBuffer;
      buffer.requireRoom(data);
      buffer.add(Operation.pending(comm.sendAsync(copyOf(data), to, tag)));
      return Operation.DONE;
    }
    boolean copies = data.type().isObjects || (call.isAsync() && call.dialect().copiesAsyncSends());
    Span span = copies ? copyOf(data) : data.toSend();
    boolean isSynchronous = mode == Mode.SYNCHRONOUS;
    if (call.isAsync()) {
      return Operation.pending(
          isSynchronous ? comm.sendSynchronousAsync(span, to, tag) : comm.sendAsync(span, to, tag));
    }
    if (isSynchronous) {
      comm.sendSynchronous(span, to, tag);
    } else {
      comm.send(span, to, tag);
    }
    return Operation.DONE;
  }

  public static MpiStatus receive(Call call, Data data, int source, int tag) {
    int from = call.source(source);
    if (data.type().isObjects) {
      return deliver(call.tutti().receive(from, call.receiveTag(tag)), data);
    }
    Target target = data.toReceive();
    return delivered(target, call.tutti().receive(target.span(), from, call.receiveTag(tag)));
  }

  public static Operation startReceive(Call call, Data data, int source, int tag) {
    int from = call.source(source);
    if (data.type().isObjects) {
      ResultRequest<Message> request = call.tutti().receiveAsync(from, call.receiveTag(tag));
      return Operation.receiving(request, _ -> deliver(request.result(), data));
    }
    Target target = data.toReceive();
    Request request = call.tutti().receiveAsync(target.span(), from, call.receiveTag(tag));
    return Operation.receiving(request, status -> delivered(target, status));
  }

  /** The two may be the same data. */
  public static MpiStatus sendReceive(
      Call call,
      Data send,
      int destination,
      int sendTag,
      Data receive,
      int source,
      int receiveTag) {
    int to = call.destination(destination);
    int from = call.source(source);
    int wanted = call.receiveTag(receiveTag);
    Span outgoing = send.type().isObjects ? ObjectMessages.encode(send) : send.toSend();
    if (receive.type().isObjects) {
      Request sending = call.tutti().sendAsync(outgoing, to, call.sendTag(sendTag));
      Message message = call.tutti().receive(from, wanted);
      sending.await();
      return deliver(message, receive);
    }
    Target target = receive.toReceive();
    Span own = target.apart(outgoing);
    return delivered(
        target,
        call.tutti().sendReceive(own, to, call.sendTag(sendTag), target.span(), from, wanted));
  }

  /** A request whose every start does this, with its arguments checked now. */
  public static RequestHandle prepareSend(
      Call call, Mode mode, Data data, int destination, int tag) {
    call.destination(destination);
    call.sendTag(tag);
    return call.comm().persistent(() -> send(call, mode, data, destination, tag));
  }

  public static RequestHandle prepareReceive(Call call, Data data, int source, int tag) {
    call.source(source);
    call.receiveTag(tag);
    return call.comm().persistent(() -> startReceive(call, data, source, tag));
  }

  public static MpiStatus probe(Call call, int source, int tag) {
    return MpiStatus.of(call.tutti().probe(call.source(source), call.receiveTag(tag)));
  }

  public static Optional<MpiStatus> tryProbe(Call call, int source, int tag) {
    return call.tutti().tryProbe(call.source(source), call.receiveTag(tag)).map(MpiStatus::of);
  }

  /** A matched probe, which receives the message into new memory so that no other call can. */
  public static Message take(Call call, int source, int tag) {
    return call.tutti().receive(call.source(source), call.receiveTag(tag));
  }

  public static Optional<Message> tryTake(Call call, int source, int tag) {
    MpiStatus found = tryProbe(call, source, tag).orElse(null);
    if (found == null) {
      return Optional.empty();
    }
    // Another thread may have taken it since the probe.
    ResultRequest<Message> request = call.tutti().receiveAsync(found.source(), found.tag());
    return request.cancel() ? Optional.empty() : Optional.of(request.result());
  }

  public static MpiStatus statusOf(Message message) {
    return new MpiStatus(
        message.source(), message.tag(), message.data().byteSize(), message.data().length(), false);
  }

  /** Copies a message from new memory to the program's, by the rules of a receive. */
  public static MpiStatus deliver(Message message, Data data) {
    Span sent = message.data();
    ElementType wanted = data.type().element;
    long bytes = sent.byteSize();
    boolean isUntyped = bytes == 0 || sent.type() == ElementType.BYTE || wanted == ElementType.BYTE;
    if (data.type().isObjects) {
      ObjectMessages.scatter(ObjectMessages.decode(sent, data.type()), data);
    } else if ((sent.type() != wanted && !isUntyped) || bytes % wanted.bytes() != 0) {
      throw ErrorClass.TYPE.error("the message is %s, but the datatype has %ss", sent, wanted);
    } else if (bytes > data.byteSize()) {
      throw ErrorClass.TRUNCATE.error(
          "the message is %s, but there is room for %d bytes", sent, data.byteSize());
    } else {
      data.unpack(sent.segment());
    }
    return statusOf(message);
  }

  private static Span copyOf(Data data) {
    return data.type().isObjects ? ObjectMessages.encode(data) : data.packed();
  }

  private static MpiStatus delivered(Target target, Status status) {
    MpiStatus outcome = MpiStatus.of(status);
    target.deliver(outcome.bytes());
    return outcome;
  }
}
