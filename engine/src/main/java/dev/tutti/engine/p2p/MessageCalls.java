package dev.tutti.engine.p2p;

import static dev.tutti.PointToPoint.ANY_TAG;
import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.progress.AsyncRequest;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.progress.Progress;
import dev.tutti.engine.progress.RepeatedRequest;
import dev.tutti.engine.spi.Observer.Query;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks and makes the point-to-point calls of one communicator. */
public final class MessageCalls {
  private final Endpoint endpoint;
  private final Member member;
  private final Progress progress;
  private final FastPath fastPath;
  private final long context;

  // Blocking calls reuse these, and so allocate nothing.
  private @Nullable Send spareSend;
  private @Nullable Receive spareReceive;
  private @Nullable Probe spareProbe;

  public MessageCalls(Endpoint endpoint) {
    this.endpoint = endpoint;
    member = endpoint.member;
    progress = endpoint.progress;
    fastPath = endpoint.fastPath;
    context = endpoint.context(Contexts.USER);
  }

  /** As {@link Backend#message}. */
  public @Nullable Status call(Invocation call) {
    if (call.type == CallType.SEND) {
      Span data = Checks.send(member, call);
      return sendAtOnce(call, data) ? Status.NONE : finish(startSend(call, data));
    }
    if (call.type == CallType.RECEIVE) {
      return receive(call, Checks.receive(member, call));
    }
    return switch (call.type) {
      case SEND_RECEIVE -> sendReceive(call);
      case PROBE, TRY_PROBE -> probe(call);
      default -> transferOnce(call);
    };
  }

  /** For a synchronous send or a receive that allocates, neither of which has a fast path. */
  private Status transferOnce(Invocation call) {
    Transfer transfer = newTransfer(call);
    transfer.within = call.within;
    transfer.start();
    progress.await(transfer);
    call.receive = transfer.span;
    return finish(transfer);
  }

  /** As {@link Backend#request}. */
  public Request request(Invocation call) {
    Transfer transfer = newTransfer(call);
    if (!call.isAsync) {
      return new RepeatedRequest(copiesOf(transfer));
    }
    transfer.within = call.within;
    progress.startAsync(transfer);
    return new AsyncRequest(transfer);
  }

  private Transfer newTransfer(Invocation call) {
    if (call.type.isSend()) {
      Span data = Checks.send(member, call);
      Send send = new Send(endpoint, null);
      send.isSynchronous = call.type == CallType.SEND_SYNCHRONOUS;
      send.set(context, data, 0, data.length(), call.destination, call.sendTag);
      return send;
    }
    Receive receive = new Receive(endpoint, null);
    receive.matchesBytes = call.matchesBytes;
    receive.allocates = call.type == CallType.RECEIVE_NEW;
    if (receive.allocates) {
      call.receive = Workspaces.NO_SPAN;
    }
    Span data = Checks.receive(member, call);
    receive.set(context, data, 0, data.length(), call.source, call.receiveTag);
    return receive;
  }

  /** Makes transfers like one that has not started yet. */
  private Supplier<Operation> copiesOf(Transfer model) {
    Span data = model.span;
    return () -> {
      Transfer copy = model instanceof Receive receive ? like(receive) : new Send(endpoint, null);
      copy.set(context, data, 0, data.length(), model.peer, model.tag);
      return copy;
    };
  }

  private Receive like(Receive model) {
    Receive copy = new Receive(endpoint, null);
    copy.matchesBytes = model.matchesBytes;
    return copy;
  }

  private Status sendReceive(Invocation call) {
    Span send = Checks.send(member, call);
    Span receive = Checks.receive(member, call);
    if (call.destination != NO_RANK && call.source != NO_RANK && send.overlaps(receive)) {
      throw Checks.overlap(member, call, send, receive);
    }
    if (sendAtOnce(call, send)) {
      return receive(call, receive);
    }
    Transfer receiving = startReceive(call, receive);
    Transfer sending = startSend(call, send);
    // Both are over before either throws, so that both spans are the program's again.
    progress.await(receiving, sending);
    Status status = finish(receiving);
    finish(sending);
    return status;
  }

  private @Nullable Status probe(Invocation call) {
    Checks.pattern(member, call);
    if (spareProbe == null || !isReusable(spareProbe)) {
      spareProbe = new Probe(endpoint);
    }
    Probe probe = spareProbe;
    probe.address(context, call.source, call.receiveTag);
    probe.async = call.type == CallType.TRY_PROBE;
    probe.within = call.within;
    probe.start();
    if (!probe.async) {
      progress.await(probe);
      probe.throwIfFailed();
      return probe.status();
    }
    boolean found = progress.test(Query.PROBE, probe);
    probe.giveUp();
    progress.answer(Query.PROBE, found ? 1 : 0);
    return found ? probe.status() : null;
  }

  /** An observer must be shown an operation, which then tries the fast path itself. */
  private boolean needsNoOperation() {
    return progress.observer == null && fastPath.isAvailable();
  }

  private boolean sendAtOnce(Invocation call, Span data) {
    return needsNoOperation()
        && fastPath.send(
            member.jobRank(call.destination), context, call.sendTag, data, 0, data.length());
  }

  private Status receive(Invocation call, Span data) {
    int tag = call.receiveTag;
    long count =
        tag != ANY_TAG && needsNoOperation()
            ? fastPath.receive(member.jobRank(call.source), context, tag, data, 0, 0, data.length())
            : Link.NOTHING;
    return count == Link.NOTHING
        ? finish(startReceive(call, data))
        : endpoint.mailbox.statuses.of(call.source, tag, data.type(), count);
  }

  private Transfer startSend(Invocation call, Span data) {
    if (spareSend == null || !isReusable(spareSend)) {
      spareSend = new Send(endpoint, null);
    }
    return start(spareSend, call, data, call.destination, call.sendTag);
  }

  private Transfer startReceive(Invocation call, Span data) {
    if (spareReceive == null || !isReusable(spareReceive)) {
      spareReceive = new Receive(endpoint, null);
    }
    spareReceive.matchesBytes = call.matchesBytes;
    return start(spareReceive, call, data, call.source, call.receiveTag);
  }

  /** Another thread's operation may be over, with that thread yet to wake and look at it. */
  private boolean isReusable(Operation spare) {
    return spare.isReusable() && !member.guard.isShared();
  }

  private Transfer start(Transfer transfer, Invocation call, Span data, int peer, int tag) {
    transfer.set(context, data, 0, data.length(), peer, tag);
    transfer.within = call.within;
    transfer.start();
    return transfer;
  }

  private Status finish(Transfer transfer) {
    progress.await(transfer);
    transfer.throwIfFailed();
    Status status = transfer.status();
    transfer.release();
    return status;
  }
}
