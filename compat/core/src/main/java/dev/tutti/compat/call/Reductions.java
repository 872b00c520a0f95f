package dev.tutti.compat.call;

import static dev.tutti.compat.call.Collectives.done;
import static dev.tutti.compat.call.Collectives.pending;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.Target;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.op.MpiOp;
import dev.tutti.compat.op.UserOp;
import dev.tutti.compat.request.Operation;
import org.jspecify.annotations.Nullable;

/** The collectives that combine data. A rank that works in place passes the same data twice. */
public final class Reductions {
  private Reductions() {}

  /** Only the root has data to receive. */
  public static Operation reduce(Call call, Data send, @Nullable Data receive, MpiOp op, int root) {
    if (send.type().isObjects) {
      return ObjectCollectives.reduce(call, send, receive, op, root);
    }
    Op kernel = op.forItems(send.count(), send.type());
    Target target = receive == null ? null : receive.toReceive();
    Span result = target == null ? null : target.span();
    Span own = target == null ? send.toSend() : input(send, receive, target);
    if (call.isAsync()) {
      return pending(call.tutti().reduceAsync(own, result, kernel, call.root(root)), target);
    }
    call.tutti().reduce(own, result, kernel, call.root(root));
    return done(target);
  }

  public static Operation allreduce(Call call, Data send, Data receive, MpiOp op) {
    if (send.type().isObjects) {
      return ObjectCollectives.fold(call, send, op, call.size(), receive, 0);
    }
    Target target = receive.toReceive();
    return allreduce(
        call, input(send, receive, target), target, op.forItems(send.count(), send.type()));
  }

  public static Operation scan(Call call, Data send, Data receive, MpiOp op) {
    if (send.type().isObjects) {
      return ObjectCollectives.fold(call, send, op, call.rank() + 1, receive, 0);
    }
    Op kernel = op.forItems(send.count(), send.type());
    Target target = receive.toReceive();
    Span own = input(send, receive, target);
    if (call.isAsync()) {
      return pending(call.tutti().scanAsync(own, target.span(), kernel), target);
    }
    call.tutti().scan(own, target.span(), kernel);
    return done(target);
  }

  /** Rank 0 receives nothing. */
  public static Operation exclusiveScan(Call call, Data send, @Nullable Data receive, MpiOp op) {
    Op kernel = op.forItems(send.count(), send.type());
    ElementType element = send.type().element;
    if (!kernel.hasIdentity(element)) {
      // Only rank 0 would see it.
      kernel = kernel.withIdentity(Span.zeros(element, kernel.width()));
    }
    Target target = receive == null ? new Target(send.zeros(), null) : receive.toReceive();
    Span own = input(send, receive, target);
    if (call.isAsync()) {
      return pending(call.tutti().exclusiveScanAsync(own, target.span(), kernel), target);
    }
    call.tutti().exclusiveScan(own, target.span(), kernel);
    return done(target);
  }

  /** The blocks lie one after another. This rank's result goes to the start of {@code into}. */
  public static Operation reduceScatter(Call call, DataBlocks send, Data into, MpiOp op) {
    Data receive = into.block(0, send.get(call.rank()).count());
    long count = 0;
    long before = 0;
    for (int rank = 0; rank < call.size(); rank++) {
      before = rank == call.rank() ? count : before;
      count += send.get(rank).count();
    }
    Data all = send.get(0).block(0, count);
    long offset = before * all.type().size;
    if (all.type().isObjects) {
      return ObjectCollectives.fold(call, all, op, call.size(), receive, (int) offset);
    }
    Op kernel = op.forItems(count, all.type());
    if (op instanceof UserOp) {
      // It takes the whole buffer as one item, which cannot be cut into blocks.
      Span own = all.packed();
      Target target =
          new Target(own, result -> receive.unpack(result.asSlice(offset, receive.byteSize())));
      return allreduce(call, own, target, kernel);
    }
    Blocks own = send.toSend();
    Target target = receive.toReceiveApartFrom(own.span());
    if (call.isAsync()) {
      return pending(call.tutti().reduceScattervAsync(own, target.span(), kernel), target);
    }
    call.tutti().reduceScatterv(own, target.span(), kernel);
    return done(target);
  }

  private static Operation allreduce(Call call, Span own, Target target, Op kernel) {
    if (call.isAsync()) {
      return pending(call.tutti().allreduceAsync(own, target.span(), kernel), target);
    }
    call.tutti().allreduce(own, target.span(), kernel);
    return done(target);
  }

  /** Tutti takes the very span of the result as the input, but none that merely overlaps it. */
  @SuppressWarnings("ReferenceEquality") // Arrays are told apart by identity.
  private static Span input(Data send, @Nullable Data receive, Target target) {
    boolean isInPlace =
        receive != null
            && send.buffer().memory() == receive.buffer().memory()
            && send.buffer().origin() == receive.buffer().origin();
    return isInPlace && target.unpacker() == null ? target.span() : target.apart(send.toSend());
  }
}
