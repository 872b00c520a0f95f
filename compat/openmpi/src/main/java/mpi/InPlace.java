package mpi;

import dev.tutti.Span;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.UserBuffer;
import dev.tutti.compat.call.Collectives;
import dev.tutti.compat.call.Reductions;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.datatype.TypeMaps;
import dev.tutti.compat.op.MpiOp;
import dev.tutti.compat.request.Operation;

/** The collectives with one buffer, where the standard would be given {@code MPI_IN_PLACE}. */
final class InPlace {
  private InPlace() {}

  /** The data is the first block at the root, and the rank's own elsewhere. */
  static Operation gather(Call call, Data data, int root) {
    return call.isRoot(root)
        ? Collectives.gather(call, own(call, data), data, root)
        : Collectives.gather(call, data, null, root);
  }

  static Operation gatherv(Call call, DataBlocks all, int root) {
    return Collectives.gatherv(call, all.get(call.rank()), call.isRoot(root) ? all : null, root);
  }

  static Operation scatter(Call call, Data data, int root) {
    return call.isRoot(root)
        ? Collectives.scatter(call, data, discarded(data), root)
        : Collectives.scatter(call, null, data, root);
  }

  static Operation scatterv(Call call, DataBlocks all, int root) {
    Data own = all.get(call.rank());
    return call.isRoot(root)
        ? Collectives.scatterv(call, all, discarded(own), root)
        : Collectives.scatterv(call, null, own, root);
  }

  static Operation allgather(Call call, Data first) {
    return Collectives.allgather(call, own(call, first), first);
  }

  static Operation allgatherv(Call call, DataBlocks all) {
    return Collectives.allgatherv(call, all.get(call.rank()), all);
  }

  static Operation reduce(Call call, Data data, MpiOp op, int root) {
    return Reductions.reduce(call, data, call.isRoot(root) ? data : null, op, root);
  }

  static Operation allreduce(Call call, Data data, MpiOp op) {
    return Reductions.allreduce(call, data, data, op);
  }

  static Operation scan(Call call, Data data, MpiOp op) {
    return Reductions.scan(call, data, data, op);
  }

  static Operation exclusiveScan(Call call, Data data, MpiOp op) {
    return Reductions.exclusiveScan(call, data, call.rank() == 0 ? null : data, op);
  }

  private static Data own(Call call, Data first) {
    return first.block(call.rank() * first.count(), first.count());
  }

  /** The root's block stays where it is, and its buffer may be read-only. */
  private static Data discarded(Data block) {
    Span room = block.zeros();
    return new Data(new UserBuffer(room.segment(), 0), room.length(), TypeMaps.basic(room.type()));
  }
}
