package mpi;

import static mpi.Buffers.blocks;
import static mpi.Buffers.data;

import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.call.Collectives;
import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.call.Reductions;
import dev.tutti.compat.comm.MpiComm;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. A rank that a new communicator leaves out gets null. */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public class Intracomm extends Comm {
  Intracomm(MpiComm core) {
    super(core);
  }

  public static int Compare(Comm first, Comm second) throws MPIException {
    return Comm.Compare(first, second);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intracomm(call("clone", Constructors::duplicate));
  }

  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    return wrap(call("Split", call -> Constructors.split(call, color, key)), Intracomm::new);
  }

  public @Nullable Intracomm Create(Group group) throws MPIException {
    return wrap(call("Create", call -> Constructors.create(call, Group.of(group))), Intracomm::new);
  }

  public @Nullable Cartcomm Create_cart(int[] dimensions, boolean[] periods, boolean reorder)
      throws MPIException {
    return wrap(
        call("Create_cart", call -> Constructors.grid(call, dimensions, periods)), Cartcomm::new);
  }

  public @Nullable Graphcomm Create_graph(int[] indices, int[] edges, boolean reorder)
      throws MPIException {
    return wrap(
        call("Create_graph", call -> Constructors.graph(call, indices, edges)), Graphcomm::new);
  }

  public void Barrier() throws MPIException {
    call("Barrier", Collectives::barrier);
  }

  public void Bcast(@Nullable Object buffer, int offset, int count, Datatype type, int root)
      throws MPIException {
    call("Bcast", call -> Collectives.broadcast(call, data(buffer, offset, count, type), root));
  }

  public void Gather(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "Gather",
        call ->
            Collectives.gather(
                call,
                data(send, sendOffset, sendCount, sendType),
                call.isRoot(root) ? data(receive, receiveOffset, receiveCount, receiveType) : null,
                root));
  }

  public void Gatherv(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "Gatherv",
        call ->
            Collectives.gatherv(
                call,
                data(send, sendOffset, sendCount, sendType),
                call.isRoot(root)
                    ? blocks(
                        call,
                        receive,
                        receiveOffset,
                        receiveCounts,
                        receiveDisplacements,
                        receiveType)
                    : null,
                root));
  }

  public void Scatter(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "Scatter",
        call ->
            Collectives.scatter(
                call,
                call.isRoot(root) ? data(send, sendOffset, sendCount, sendType) : null,
                data(receive, receiveOffset, receiveCount, receiveType),
                root));
  }

  public void Scatterv(
      @Nullable Object send,
      int sendOffset,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "Scatterv",
        call ->
            Collectives.scatterv(
                call,
                call.isRoot(root)
                    ? blocks(call, send, sendOffset, sendCounts, sendDisplacements, sendType)
                    : null,
                data(receive, receiveOffset, receiveCount, receiveType),
                root));
  }

  public void Allgather(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "Allgather",
        call ->
            Collectives.allgather(
                call,
                data(send, sendOffset, sendCount, sendType),
                data(receive, receiveOffset, receiveCount, receiveType)));
  }

  public void Allgatherv(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "Allgatherv",
        call ->
            Collectives.allgatherv(
                call,
                data(send, sendOffset, sendCount, sendType),
                blocks(
                    call,
                    receive,
                    receiveOffset,
                    receiveCounts,
                    receiveDisplacements,
                    receiveType)));
  }

  public void Alltoall(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "Alltoall",
        call ->
            Collectives.alltoall(
                call,
                data(send, sendOffset, sendCount, sendType),
                data(receive, receiveOffset, receiveCount, receiveType)));
  }

  public void Alltoallv(
      @Nullable Object send,
      int sendOffset,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Object receive,
      int receiveOffset,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "Alltoallv",
        call ->
            Collectives.alltoallv(
                call,
                blocks(call, send, sendOffset, sendCounts, sendDisplacements, sendType),
                blocks(
                    call,
                    receive,
                    receiveOffset,
                    receiveCounts,
                    receiveDisplacements,
                    receiveType)));
  }

  public void Reduce(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    call(
        "Reduce",
        call ->
            Reductions.reduce(
                call,
                data(send, sendOffset, count, type),
                call.isRoot(root) ? data(receive, receiveOffset, count, type) : null,
                Op.of(op, type, send),
                root));
  }

  public void Allreduce(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    call(
        "Allreduce",
        call ->
            Reductions.allreduce(
                call,
                data(send, sendOffset, count, type),
                data(receive, receiveOffset, count, type),
                Op.of(op, type, send)));
  }

  public void Reduce_scatter(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int[] counts,
      Datatype type,
      Op op)
      throws MPIException {
    call(
        "Reduce_scatter",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.adjacent(data(send, sendOffset, 0, type), counts, call.size()),
                data(receive, receiveOffset, 0, type),
                Op.of(op, type, send)));
  }

  public void Scan(
      @Nullable Object send,
      int sendOffset,
      @Nullable Object receive,
      int receiveOffset,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    call(
        "Scan",
        call ->
            Reductions.scan(
                call,
                data(send, sendOffset, count, type),
                data(receive, receiveOffset, count, type),
                Op.of(op, type, send)));
  }

  private static <C extends Comm> @Nullable C wrap(MpiComm made, Function<MpiComm, C> wrapper) {
    return made.isNull() ? null : wrapper.apply(made);
  }
}
