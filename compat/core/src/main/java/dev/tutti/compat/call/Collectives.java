package dev.tutti.compat.call;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.Target;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.request.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The collectives that move data. What only the root uses is null elsewhere. A rank that works in
 * place passes its own block as the other side.
 */
public final class Collectives {
  private Collectives() {}

  public static Operation barrier(Call call) {
    if (call.isAsync()) {
      return Operation.pending(call.tutti().barrierAsync());
    }
    call.tutti().barrier();
    return Operation.DONE;
  }

  public static Operation broadcast(Call call, Data data, int root) {
    if (data.type().isObjects) {
      return ObjectCollectives.broadcast(call, data, root);
    }
    Target target = call.isRoot(root) ? new Target(data.toSend(), null) : data.toReceive();
    Span span = target.span();
    if (call.isAsync()) {
      return pending(call.tutti().broadcastAsync(span, root), target);
    }
    if (span.type() == ElementType.BYTE || span.type() == ElementType.CHAR) {
      span = filledByRoot(call, span, root);
    }
    call.tutti().broadcast(span, root);
    target.deliver(span.byteSize());
    return Operation.DONE;
  }

  /**
   * The standard demands equal counts. But both originals let a root broadcast a text or a packed
   * buffer into longer buffers, and programs rely on that.
   */
  private static Span filledByRoot(Call call, Span room, int root) {
    long length = call.tutti().broadcast(room.length(), root);
    if (length > room.length()) {
      throw ErrorClass.TRUNCATE.error(
          "root %d sends %s[%d], but there is room for %d",
          root, room.type(), length, room.length());
    }
    return room.slice(0, length);
  }

  /** The data to receive is the first rank's block. */
  public static Operation gather(Call call, Data send, @Nullable Data receive, int root) {
    if (send.type().isObjects) {
      return ObjectCollectives.gather(call, send, blocks(call, receive), root);
    }
    Target target = receive == null ? null : receive.times(call.size()).toReceive();
    Span all = target == null ? null : target.span();
    Span own = target == null ? send.toSend() : target.apart(send.toSend());
    if (call.isAsync()) {
      return pending(call.tutti().gatherAsync(own, all, call.root(root)), target);
    }
    call.tutti().gather(own, all, call.root(root));
    return done(target);
  }

  public static Operation gatherv(Call call, Data send, @Nullable DataBlocks receive, int root) {
    if (send.type().isObjects) {
      return ObjectCollectives.gather(call, send, receive, root);
    }
    DataBlocks.Targets targets = receive == null ? null : receive.toReceive();
    Target target = targets == null ? null : targets.whole();
    Blocks all = targets == null ? null : targets.blocks();
    Span own = target == null ? send.toSend() : target.apart(send.toSend());
    if (call.isAsync()) {
      return pending(call.tutti().gathervAsync(own, all, call.root(root)), target);
    }
    call.tutti().gatherv(own, all, call.root(root));
    return done(target);
  }

  /** The data to send is the first rank's block. */
  public static Operation scatter(Call call, @Nullable Data send, Data receive, int root) {
    if (receive.type().isObjects) {
      return ObjectCollectives.scatter(call, blocks(call, send), receive, root);
    }
    Span all = send == null ? null : send.times(call.size()).toSend();
    Target target = all == null ? receive.toReceive() : receive.toReceiveApartFrom(all);
    if (call.isAsync()) {
      return pending(call.tutti().scatterAsync(all, target.span(), call.root(root)), target);
    }
    call.tutti().scatter(all, target.span(), call.root(root));
    return done(target);
  }

  public static Operation scatterv(Call call, @Nullable DataBlocks send, Data receive, int root) {
    if (receive.type().isObjects) {
      return ObjectCollectives.scatter(call, send, receive, root);
    }
    Blocks all = send == null ? null : send.toSend();
    Target target = all == null ? receive.toReceive() : receive.toReceiveApartFrom(all.span());
    if (call.isAsync()) {
      return pending(call.tutti().scattervAsync(all, target.span(), call.root(root)), target);
    }
    call.tutti().scatterv(all, target.span(), call.root(root));
    return done(target);
  }

  public static Operation allgather(Call call, Data send, Data receive) {
    if (send.type().isObjects) {
      return ObjectCollectives.allgather(call, send, DataBlocks.even(receive, call.size()));
    }
    Target target = receive.times(call.size()).toReceive();
    Span own = target.apart(send.toSend());
    if (call.isAsync()) {
      return pending(call.tutti().allgatherAsync(own, target.span()), target);
    }
    call.tutti().allgather(own, target.span());
    return done(target);
  }

  public static Operation allgatherv(Call call, Data send, DataBlocks receive) {
    if (send.type().isObjects) {
      return ObjectCollectives.allgather(call, send, receive);
    }
    DataBlocks.Targets targets = receive.toReceive();
    Span own = targets.whole().apart(send.toSend());
    if (call.isAsync()) {
      return pending(call.tutti().allgathervAsync(own, targets.blocks()), targets.whole());
    }
    call.tutti().allgatherv(own, targets.blocks());
    return done(targets.whole());
  }

  public static Operation alltoall(Call call, Data send, Data receive) {
    int size = call.size();
    if (send.type().isObjects) {
      return alltoallv(call, DataBlocks.even(send, size), DataBlocks.even(receive, size));
    }
    Target target = receive.times(size).toReceive();
    Span own = target.apart(send.times(size).toSend());
    if (call.isAsync()) {
      return pending(call.tutti().alltoallAsync(own, target.span()), target);
    }
    call.tutti().alltoall(own, target.span());
    return done(target);
  }

  public static Operation alltoallv(Call call, DataBlocks send, DataBlocks receive) {
    if (send.type().isObjects) {
      return ObjectCollectives.alltoall(call, send, receive);
    }
    DataBlocks.Targets targets = receive.toReceive();
    Blocks own = send.toSend();
    boolean overlaps = own.span().overlaps(targets.blocks().span());
    return exchange(call, overlaps ? send.packed(send.type().element) : own, targets);
  }

  /** Each block has a type of its own, so all travel as bytes. */
  public static Operation alltoallw(Call call, DataBlocks send, DataBlocks receive) {
    return exchange(call, send.packed(ElementType.BYTE), receive.staged(ElementType.BYTE));
  }

  /** The exchange with the neighbours in the communicator's topology. */
  public static Operation withNeighbours(Call call, DataBlocks send, DataBlocks receive) {
    Operation exchange = call.comm().neighbourhood().exchange(call.name(), send, receive);
    return call.isAsync() ? exchange : Operation.done(exchange.await());
  }

  private static Operation exchange(Call call, Blocks send, DataBlocks.Targets targets) {
    if (call.isAsync()) {
      return pending(call.tutti().alltoallvAsync(send, targets.blocks()), targets.whole());
    }
    call.tutti().alltoallv(send, targets.blocks());
    return done(targets.whole());
  }

  private static @Nullable DataBlocks blocks(Call call, @Nullable Data first) {
    return first == null ? null : DataBlocks.even(first, call.size());
  }

  static Operation pending(dev.tutti.Request request, @Nullable Target target) {
    return target == null
        ? Operation.pending(request)
        : Operation.pending(request, target::deliver);
  }

  static Operation done(@Nullable Target target) {
    if (target != null) {
      target.deliver();
    }
    return Operation.DONE;
  }
}
