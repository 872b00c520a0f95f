package mpi;

import dev.tutti.Communicator;
import dev.tutti.compat.call.Messages;
import dev.tutti.compat.error.ErrorHandler;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.request.MpiStatus;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.RequestHandle;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has set aside, so that no other receive can take it. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class Message {
  private record Held(dev.tutti.Message message, ErrorHandler errors) {}

  private @Nullable Held held;

  public Message() {}

  public boolean isNull() {
    return held == null;
  }

  public boolean isNoProc() {
    return held != null && held.message.source() == Communicator.NO_RANK;
  }

  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return hold(comm.call("mProbe", call -> Messages.take(call, source, tag)), comm);
  }

  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    return comm.call("imProbe", call -> Messages.tryTake(call, source, tag))
        .map(message -> hold(message, comm))
        .orElse(null);
  }

  public Status mRecv(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    return new Status(receive("mRecv", buffer, count, type));
  }

  public Request imRecv(@Nullable Buffer buffer, int count, Datatype type) throws MPIException {
    return new Request(
        RequestHandle.of(
            Calls.PROCESS.world.errors, Operation.done(receive("imRecv", buffer, count, type))));
  }

  private Status hold(dev.tutti.Message message, Comm comm) {
    held = new Held(message, comm.core.errors);
    return new Status(Messages.statusOf(message));
  }

  private MpiStatus receive(String call, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    Held taken = Calls.local(call, () -> MpiError.present(held, "the message"));
    MpiStatus status =
        Calls.local(
            taken.errors,
            call,
            () -> Messages.deliver(taken.message, Buffers.data(buffer, count, type)));
    held = null;
    return status;
  }
}
