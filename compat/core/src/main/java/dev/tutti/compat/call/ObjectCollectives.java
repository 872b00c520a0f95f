package dev.tutti.compat.call;

import dev.tutti.Blocks;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.ObjectMessages;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.op.MpiOp;
import dev.tutti.compat.op.UserOp;
import dev.tutti.compat.request.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The collectives of {@code MPI.OBJECT}, which exchange their lengths first and always block. */
final class ObjectCollectives {
  private ObjectCollectives() {}

  static Operation broadcast(Call call, Data data, int root) {
    boolean isRoot = call.isRoot(root);
    Span message = call.tutti().broadcastCopy(isRoot ? ObjectMessages.encode(data) : null, root);
    return isRoot ? Operation.DONE : deliver(message, data);
  }

  static Operation gather(Call call, Data send, @Nullable DataBlocks receive, int root) {
    Optional<Blocks> all = call.tutti().gatherv(ObjectMessages.encode(send), call.root(root));
    return receive == null ? Operation.DONE : deliver(all.orElseThrow(), receive);
  }

  static Operation scatter(Call call, @Nullable DataBlocks send, Data receive, int root) {
    Blocks all = send == null ? null : encode(send);
    return deliver(call.tutti().scatterv(all, call.root(root)), receive);
  }

  static Operation allgather(Call call, Data send, DataBlocks receive) {
    return deliver(call.tutti().allgatherv(ObjectMessages.encode(send)), receive);
  }

  static Operation alltoall(Call call, DataBlocks send, DataBlocks receive) {
    return deliver(call.tutti().alltoallv(encode(send)), receive);
  }

  static Operation reduce(Call call, Data send, @Nullable Data receive, MpiOp op, int root) {
    UserOp own = userOp(op);
    Optional<Blocks> all = call.tutti().gatherv(ObjectMessages.encode(send), call.root(root));
    if (receive != null) {
      ObjectMessages.scatter(fold(all.orElseThrow(), 0, call.size(), own, send), receive);
    }
    return Operation.DONE;
  }

  /** Gives each rank the fold of the first so many ranks, from that object on. */
  static Operation fold(Call call, Data send, MpiOp op, int ranks, Data receive, int first) {
    UserOp own = userOp(op);
    Object[] result =
        fold(call.tutti().allgatherv(ObjectMessages.encode(send)), 0, ranks, own, send);
    int end = first + (int) receive.byteSize();
    ObjectMessages.scatter(Arrays.copyOfRange(result, first, end), receive);
    return Operation.DONE;
  }

  /** Over the tree of all Tutti's reductions. */
  private static Object[] fold(Blocks all, int low, int high, UserOp op, Data shape) {
    if (high - low == 1) {
      return decode(all.block(low), shape);
    }
    int middle = low + Integer.highestOneBit(high - low - 1);
    Object[] left = fold(all, low, middle, op, shape);
    return op.ofObjects(left, fold(all, middle, high, op, shape), shape.count(), shape.type());
  }

  private static UserOp userOp(MpiOp op) {
    if (op instanceof UserOp own) {
      return own;
    }
    throw ErrorClass.OP.error("%s cannot combine objects", op);
  }

  private static Blocks encode(DataBlocks data) {
    List<Span> messages = data.blocks().stream().map(ObjectMessages::encode).toList();
    long[] lengths = messages.stream().mapToLong(Span::length).toArray();
    Blocks all = Blocks.of(Span.zeros(ElementType.BYTE, LongStream.of(lengths).sum()), lengths);
    for (int i = 0; i < lengths.length; i++) messages.get(i).copyTo(all.block(i));
    return all;
  }

  private static Operation deliver(Blocks messages, DataBlocks data) {
    for (int i = 0; i < messages.size(); i++) deliver(messages.block(i), data.get(i));
    return Operation.DONE;
  }

  private static Operation deliver(Span message, Data data) {
    ObjectMessages.scatter(decode(message, data), data);
    return Operation.DONE;
  }

  private static Object[] decode(Span message, Data data) {
    Object[] objects = ObjectMessages.decode(message, data.type());
    if (objects.length != data.byteSize() || !data.type().isObjects) {
      throw ErrorClass.TRUNCATE.error(
          "a rank sent %d objects where %d %s due",
          objects.length, data.byteSize(), data.type().isObjects ? "were" : "bytes were");
    }
    return objects;
  }
}
