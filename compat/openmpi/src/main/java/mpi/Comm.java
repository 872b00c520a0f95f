package mpi;

import static dev.tutti.compat.call.Messages.Mode.BUFFERED;
import static dev.tutti.compat.call.Messages.Mode.STANDARD;
import static dev.tutti.compat.call.Messages.Mode.SYNCHRONOUS;
import static mpi.Buffers.blocks;
import static mpi.Buffers.data;

import dev.tutti.Communicator;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.DataBlocks;
import dev.tutti.compat.buffer.Packing;
import dev.tutti.compat.call.Collectives;
import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.call.Messages;
import dev.tutti.compat.call.Reductions;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.RequestHandle;
import dev.tutti.compat.topology.Cartesian;
import dev.tutti.compat.topology.DistributedGraph;
import dev.tutti.compat.topology.Graph;
import java.nio.Buffer;
import java.util.Collections;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. Its methods are the MPI standard's, and those with one buffer where the standard
 * has two work in place. {@link #communicator} leads to Tutti's own API.
 */
@SuppressWarnings({"exports", "DoNotCallSuggester"}) // Callers do not need JSpecify.
public class Comm implements Freeable, Cloneable {
  public static final int TYPE_SHARED = 0;

  private static final Attributes.Keys KEYS = new Attributes.Keys();

  final MpiComm core;
  private final Attributes attributes = new Attributes(KEYS);
  private Info hints = Info.empty();
  private String label = "";
  private @Nullable Request duplication;

  Comm(MpiComm core) {
    this.core = core;
  }

  /** Tutti's communicator behind this one. Messages of basic types pass between the two. */
  public final Communicator communicator() throws MPIException {
    return local("communicator", core::communicator);
  }

  @Override
  public Comm clone() {
    return cloned(Comm::new);
  }

  public Comm dup() throws MPIException {
    return duplicate("dup", Comm::new);
  }

  public Comm iDup() throws MPIException {
    return duplicate("iDup", Comm::new);
  }

  public Comm dupWithInfo(Info info) throws MPIException {
    Comm copy = duplicate("dupWithInfo", Comm::new);
    copy.setInfo(info);
    return copy;
  }

  /** The request of the {@link #iDup} that made this communicator. */
  public final @Nullable Request getRequest() {
    return duplication;
  }

  public final int getSize() throws MPIException {
    return communicator("getSize").size();
  }

  public final int getRank() throws MPIException {
    return communicator("getRank").rank();
  }

  public static int compare(Comm first, Comm second) throws MPIException {
    return first.local("compare", () -> Group.numberOf(first.core.compare(second.core)));
  }

  @Override
  public final void free() throws MPIException {
    Calls.run(core.errors, "free", core::free);
  }

  public final boolean isNull() {
    return core.isNull();
  }

  public final void setInfo(Info info) throws MPIException {
    hints = local("setInfo", () -> Info.copyOf(info));
  }

  public final Info getInfo() throws MPIException {
    return local("getInfo", () -> Info.copyOf(hints));
  }

  public final void disconnect() throws MPIException {
    call("disconnect", Collectives::barrier);
    free();
  }

  public final Group getGroup() throws MPIException {
    return local("getGroup", () -> new Group(core.group()));
  }

  public final boolean isInter() throws MPIException {
    communicator("isInter");
    return false;
  }

  public final Intercomm createIntercomm(Comm local, int leader, int remoteLeader, int tag)
      throws MPIException {
    throw Calls.unsupported("createIntercomm", Intercomm.FEATURE);
  }

  public final void setName(String name) throws MPIException {
    label = local("setName", () -> MpiError.present(name, "the name"));
  }

  public final String getName() throws MPIException {
    return local("getName", () -> label);
  }

  public static int createKeyval() throws MPIException {
    return Calls.local("createKeyval", KEYS::create);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Calls.run("freeKeyval", () -> KEYS.free(keyval));
  }

  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Calls.run(core.errors, "setAttr", () -> attributes.set(keyval, value));
  }

  public final @Nullable Object getAttr(int keyval) throws MPIException {
    return local("getAttr", () -> Environment.attribute(keyval).or(() -> attributes.get(keyval)))
        .orElse(null);
  }

  public final void deleteAttr(int keyval) throws MPIException {
    Calls.run(core.errors, "deleteAttr", () -> attributes.delete(keyval));
  }

  public final int getTopology() throws MPIException {
    communicator("getTopology");
    return switch (core.topology()) {
      case Cartesian _ -> MPI.CART;
      case Graph _ -> MPI.GRAPH;
      case DistributedGraph _ -> MPI.DIST_GRAPH;
      case null -> MPI.UNDEFINED;
    };
  }

  public final void abort(int code) throws MPIException {
    communicator("abort");
    core.abort(code);
  }

  public final void setErrhandler(Errhandler handler) throws MPIException {
    core.errors.setFatal(
        local("setErrhandler", () -> MpiError.present(handler, "the handler").isFatal));
  }

  public final Errhandler getErrhandler() throws MPIException {
    return local(
        "getErrhandler", () -> core.errors.isFatal() ? MPI.ERRORS_ARE_FATAL : MPI.ERRORS_RETURN);
  }

  public void callErrhandler(int code) throws MPIException {
    if (core.errors.isFatal()) {
      abort(code);
    }
  }

  public final void send(
      @Nullable Object buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "send", call -> Messages.send(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final Request iSend(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return start(
        "iSend",
        call -> Messages.send(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final Prequest sendInit(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return prepare(
        "sendInit",
        call -> Messages.prepareSend(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final void bSend(
      @Nullable Object buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "bSend",
        call -> Messages.send(call, BUFFERED, data(buffer, count, type), destination, tag));
  }

  public final Request ibSend(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return start(
        "ibSend",
        call -> Messages.send(call, BUFFERED, data(buffer, count, type), destination, tag));
  }

  public final Prequest bSendInit(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return prepare(
        "bSendInit",
        call -> Messages.prepareSend(call, BUFFERED, data(buffer, count, type), destination, tag));
  }

  public final void sSend(
      @Nullable Object buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "sSend",
        call -> Messages.send(call, SYNCHRONOUS, data(buffer, count, type), destination, tag));
  }

  public final Request isSend(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return start(
        "isSend",
        call -> Messages.send(call, SYNCHRONOUS, data(buffer, count, type), destination, tag));
  }

  public final Prequest sSendInit(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return prepare(
        "sSendInit",
        call ->
            Messages.prepareSend(call, SYNCHRONOUS, data(buffer, count, type), destination, tag));
  }

  public final void rSend(
      @Nullable Object buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "rSend",
        call -> Messages.send(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final Request irSend(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return start(
        "irSend",
        call -> Messages.send(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final Prequest rSendInit(
      @Nullable Buffer buffer, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return prepare(
        "rSendInit",
        call -> Messages.prepareSend(call, STANDARD, data(buffer, count, type), destination, tag));
  }

  public final Status recv(@Nullable Object buffer, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Status(
        call("recv", call -> Messages.receive(call, data(buffer, count, type), source, tag)));
  }

  public final Request iRecv(@Nullable Buffer buffer, int count, Datatype type, int source, int tag)
      throws MPIException {
    return start(
        "iRecv", call -> Messages.startReceive(call, data(buffer, count, type), source, tag));
  }

  public final Prequest recvInit(
      @Nullable Buffer buffer, int count, Datatype type, int source, int tag) throws MPIException {
    return prepare(
        "recvInit", call -> Messages.prepareReceive(call, data(buffer, count, type), source, tag));
  }

  public final Status sendRecv(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      int destination,
      int sendTag,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int source,
      int receiveTag)
      throws MPIException {
    return new Status(
        call(
            "sendRecv",
            call ->
                Messages.sendReceive(
                    call,
                    data(send, sendCount, sendType),
                    destination,
                    sendTag,
                    data(receive, receiveCount, receiveType),
                    source,
                    receiveTag)));
  }

  public final Status sendRecvReplace(
      @Nullable Object buffer,
      int count,
      Datatype type,
      int destination,
      int sendTag,
      int source,
      int receiveTag)
      throws MPIException {
    return new Status(
        call(
            "sendRecvReplace",
            call -> {
              Data both = data(buffer, count, type);
              return Messages.sendReceive(
                  call, both, destination, sendTag, both, source, receiveTag);
            }));
  }

  public final Status probe(int source, int tag) throws MPIException {
    return new Status(call("probe", call -> Messages.probe(call, source, tag)));
  }

  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    return call("iProbe", call -> Messages.tryProbe(call, source, tag))
        .map(Status::new)
        .orElse(null);
  }

  public final int pack(
      @Nullable Object buffer, int count, Datatype type, byte[] packed, int position)
      throws MPIException {
    return local("pack", () -> Packing.pack(data(buffer, count, type), _ -> packed, position));
  }

  public final int unpack(
      byte[] packed, int position, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    return local("unpack", () -> Packing.unpack(packed, position, data(buffer, count, type)));
  }

  public final int packSize(int count, Datatype type) throws MPIException {
    return local("packSize", () -> Packing.packedSize(count, Datatype.mapOf(type)));
  }

  public final void barrier() throws MPIException {
    call("barrier", Collectives::barrier);
  }

  public final Request iBarrier() throws MPIException {
    return start("iBarrier", Collectives::barrier);
  }

  public final void bcast(@Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    call("bcast", call -> Collectives.broadcast(call, data(buffer, count, type), root));
  }

  public final Request iBcast(@Nullable Buffer buffer, int count, Datatype type, int root)
      throws MPIException {
    return start("iBcast", call -> Collectives.broadcast(call, data(buffer, count, type), root));
  }

  public final void gather(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "gather",
        call ->
            Collectives.gather(
                call,
                data(send, sendCount, sendType),
                call.isRoot(root) ? data(receive, receiveCount, receiveType) : null,
                root));
  }

  public final Request iGather(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    return start(
        "iGather",
        call ->
            Collectives.gather(
                call,
                data(send, sendCount, sendType),
                call.isRoot(root) ? data(receive, receiveCount, receiveType) : null,
                root));
  }

  public final void gather(@Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    call("gather", call -> InPlace.gather(call, data(buffer, count, type), root));
  }

  public final Request iGather(@Nullable Buffer buffer, int count, Datatype type, int root)
      throws MPIException {
    return start("iGather", call -> InPlace.gather(call, data(buffer, count, type), root));
  }

  public final void gatherv(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "gatherv",
        call ->
            Collectives.gatherv(
                call,
                data(send, sendCount, sendType),
                call.isRoot(root)
                    ? blocks(call.size(), receive, receiveCounts, displacements, receiveType)
                    : null,
                root));
  }

  public final Request iGatherv(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType,
      int root)
      throws MPIException {
    return start(
        "iGatherv",
        call ->
            Collectives.gatherv(
                call,
                data(send, sendCount, sendType),
                call.isRoot(root)
                    ? blocks(call.size(), receive, receiveCounts, displacements, receiveType)
                    : null,
                root));
  }

  public final void gatherv(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype type, int root)
      throws MPIException {
    call(
        "gatherv",
        call ->
            InPlace.gatherv(call, blocks(call.size(), buffer, counts, displacements, type), root));
  }

  public final Request iGatherv(
      @Nullable Buffer buffer, int[] counts, int[] displacements, Datatype type, int root)
      throws MPIException {
    return start(
        "iGatherv",
        call ->
            InPlace.gatherv(call, blocks(call.size(), buffer, counts, displacements, type), root));
  }

  public final void gatherv(@Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    call("gatherv", call -> Collectives.gatherv(call, data(buffer, count, type), null, root));
  }

  public final Request iGatherv(@Nullable Buffer buffer, int count, Datatype type, int root)
      throws MPIException {
    return start(
        "iGatherv", call -> Collectives.gatherv(call, data(buffer, count, type), null, root));
  }

  public final void scatter(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "scatter",
        call ->
            Collectives.scatter(
                call,
                call.isRoot(root) ? data(send, sendCount, sendType) : null,
                data(receive, receiveCount, receiveType),
                root));
  }

  public final Request iScatter(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    return start(
        "iScatter",
        call ->
            Collectives.scatter(
                call,
                call.isRoot(root) ? data(send, sendCount, sendType) : null,
                data(receive, receiveCount, receiveType),
                root));
  }

  public final void scatter(@Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    call("scatter", call -> InPlace.scatter(call, data(buffer, count, type), root));
  }

  public final Request iScatter(@Nullable Buffer buffer, int count, Datatype type, int root)
      throws MPIException {
    return start("iScatter", call -> InPlace.scatter(call, data(buffer, count, type), root));
  }

  public final void scatterv(
      @Nullable Object send,
      int[] sendCounts,
      int[] displacements,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    call(
        "scatterv",
        call ->
            Collectives.scatterv(
                call,
                call.isRoot(root)
                    ? blocks(call.size(), send, sendCounts, displacements, sendType)
                    : null,
                data(receive, receiveCount, receiveType),
                root));
  }

  public final Request iScatterv(
      @Nullable Buffer send,
      int[] sendCounts,
      int[] displacements,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType,
      int root)
      throws MPIException {
    return start(
        "iScatterv",
        call ->
            Collectives.scatterv(
                call,
                call.isRoot(root)
                    ? blocks(call.size(), send, sendCounts, displacements, sendType)
                    : null,
                data(receive, receiveCount, receiveType),
                root));
  }

  public final void scatterv(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype type, int root)
      throws MPIException {
    call(
        "scatterv",
        call ->
            InPlace.scatterv(call, blocks(call.size(), buffer, counts, displacements, type), root));
  }

  public final Request iScatterv(
      @Nullable Buffer buffer, int[] counts, int[] displacements, Datatype type, int root)
      throws MPIException {
    return start(
        "iScatterv",
        call ->
            InPlace.scatterv(call, blocks(call.size(), buffer, counts, displacements, type), root));
  }

  public final void scatterv(@Nullable Object buffer, int count, Datatype type, int root)
      throws MPIException {
    call("scatterv", call -> Collectives.scatterv(call, null, data(buffer, count, type), root));
  }

  public final Request iScatterv(@Nullable Buffer buffer, int count, Datatype type, int root)
      throws MPIException {
    return start(
        "iScatterv", call -> Collectives.scatterv(call, null, data(buffer, count, type), root));
  }

  public final void allGather(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "allGather",
        call ->
            Collectives.allgather(
                call, data(send, sendCount, sendType), data(receive, receiveCount, receiveType)));
  }

  public final Request iAllGather(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iAllGather",
        call ->
            Collectives.allgather(
                call, data(send, sendCount, sendType), data(receive, receiveCount, receiveType)));
  }

  public final void allGather(@Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    call("allGather", call -> InPlace.allgather(call, data(buffer, count, type)));
  }

  public final Request iAllGather(@Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    return start("iAllGather", call -> InPlace.allgather(call, data(buffer, count, type)));
  }

  public final void allGatherv(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "allGatherv",
        call ->
            Collectives.allgatherv(
                call,
                data(send, sendCount, sendType),
                blocks(call.size(), receive, receiveCounts, displacements, receiveType)));
  }

  public final Request iAllGatherv(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iAllGatherv",
        call ->
            Collectives.allgatherv(
                call,
                data(send, sendCount, sendType),
                blocks(call.size(), receive, receiveCounts, displacements, receiveType)));
  }

  public final void allGatherv(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype type)
      throws MPIException {
    call(
        "allGatherv",
        call -> InPlace.allgatherv(call, blocks(call.size(), buffer, counts, displacements, type)));
  }

  public final Request iAllGatherv(
      @Nullable Buffer buffer, int[] counts, int[] displacements, Datatype type)
      throws MPIException {
    return start(
        "iAllGatherv",
        call -> InPlace.allgatherv(call, blocks(call.size(), buffer, counts, displacements, type)));
  }

  public final void allToAll(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "allToAll",
        call ->
            Collectives.alltoall(
                call, data(send, sendCount, sendType), data(receive, receiveCount, receiveType)));
  }

  public final Request iAllToAll(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iAllToAll",
        call ->
            Collectives.alltoall(
                call, data(send, sendCount, sendType), data(receive, receiveCount, receiveType)));
  }

  public final void allToAllv(
      @Nullable Object send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "allToAllv",
        call ->
            Collectives.alltoallv(
                call,
                blocks(call.size(), send, sendCounts, sendDisplacements, sendType),
                blocks(call.size(), receive, receiveCounts, receiveDisplacements, receiveType)));
  }

  public final Request iAllToAllv(
      @Nullable Buffer send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iAllToAllv",
        call ->
            Collectives.alltoallv(
                call,
                blocks(call.size(), send, sendCounts, sendDisplacements, sendType),
                blocks(call.size(), receive, receiveCounts, receiveDisplacements, receiveType)));
  }

  public final void allToAllw(
      @Nullable Object send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype[] sendTypes,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype[] receiveTypes)
      throws MPIException {
    call(
        "allToAllw",
        call ->
            Collectives.alltoallw(
                call,
                blocks(call.size(), send, sendCounts, sendDisplacements, sendTypes),
                blocks(call.size(), receive, receiveCounts, receiveDisplacements, receiveTypes)));
  }

  /** The signature of Open MPI 4.1. */
  public final void allToAllw(
      @Nullable Buffer send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype[] sendTypes,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype[] receiveTypes)
      throws MPIException {
    allToAllw(
        (Object) send,
        sendCounts,
        sendDisplacements,
        sendTypes,
        receive,
        receiveCounts,
        receiveDisplacements,
        receiveTypes);
  }

  public final Request iAllToAllw(
      @Nullable Buffer send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype[] sendTypes,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype[] receiveTypes)
      throws MPIException {
    return start(
        "iAllToAllw",
        call ->
            Collectives.alltoallw(
                call,
                blocks(call.size(), send, sendCounts, sendDisplacements, sendTypes),
                blocks(call.size(), receive, receiveCounts, receiveDisplacements, receiveTypes)));
  }

  public final void neighborAllGather(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "neighborAllGather",
        call ->
            Collectives.withNeighbours(
                call,
                toEachNeighbour(data(send, sendCount, sendType)),
                DataBlocks.even(data(receive, receiveCount, receiveType), sources())));
  }

  public final Request iNeighborAllGather(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iNeighborAllGather",
        call ->
            Collectives.withNeighbours(
                call,
                toEachNeighbour(data(send, sendCount, sendType)),
                DataBlocks.even(data(receive, receiveCount, receiveType), sources())));
  }

  public final void neighborAllGatherv(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "neighborAllGatherv",
        call ->
            Collectives.withNeighbours(
                call,
                toEachNeighbour(data(send, sendCount, sendType)),
                blocks(sources(), receive, receiveCounts, displacements, receiveType)));
  }

  public final Request iNeighborAllGatherv(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] displacements,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iNeighborAllGatherv",
        call ->
            Collectives.withNeighbours(
                call,
                toEachNeighbour(data(send, sendCount, sendType)),
                blocks(sources(), receive, receiveCounts, displacements, receiveType)));
  }

  public final void neighborAllToAll(
      @Nullable Object send,
      int sendCount,
      Datatype sendType,
      @Nullable Object receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    call(
        "neighborAllToAll",
        call ->
            Collectives.withNeighbours(
                call,
                DataBlocks.even(data(send, sendCount, sendType), destinations()),
                DataBlocks.even(data(receive, receiveCount, receiveType), sources())));
  }

  public final Request iNeighborAllToAll(
      @Nullable Buffer send,
      int sendCount,
      Datatype sendType,
      @Nullable Buffer receive,
      int receiveCount,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iNeighborAllToAll",
        call ->
            Collectives.withNeighbours(
                call,
                DataBlocks.even(data(send, sendCount, sendType), destinations()),
                DataBlocks.even(data(receive, receiveCount, receiveType), sources())));
  }

  public final void neighborAllToAllv(
      @Nullable Object send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Object receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    call(
        "neighborAllToAllv",
        call ->
            Collectives.withNeighbours(
                call,
                blocks(destinations(), send, sendCounts, sendDisplacements, sendType),
                blocks(sources(), receive, receiveCounts, receiveDisplacements, receiveType)));
  }

  public final Request iNeighborAllToAllv(
      @Nullable Buffer send,
      int[] sendCounts,
      int[] sendDisplacements,
      Datatype sendType,
      @Nullable Buffer receive,
      int[] receiveCounts,
      int[] receiveDisplacements,
      Datatype receiveType)
      throws MPIException {
    return start(
        "iNeighborAllToAllv",
        call ->
            Collectives.withNeighbours(
                call,
                blocks(destinations(), send, sendCounts, sendDisplacements, sendType),
                blocks(sources(), receive, receiveCounts, receiveDisplacements, receiveType)));
  }

  public final void reduce(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op, int root)
      throws MPIException {
    call(
        "reduce",
        call ->
            Reductions.reduce(
                call,
                data(send, count, type),
                call.isRoot(root) ? data(receive, count, type) : null,
                Op.of(op, type),
                root));
  }

  public final Request iReduce(
      @Nullable Buffer send, @Nullable Buffer receive, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(
        "iReduce",
        call ->
            Reductions.reduce(
                call,
                data(send, count, type),
                call.isRoot(root) ? data(receive, count, type) : null,
                Op.of(op, type),
                root));
  }

  public final void reduce(@Nullable Object buffer, int count, Datatype type, Op op, int root)
      throws MPIException {
    call("reduce", call -> InPlace.reduce(call, data(buffer, count, type), Op.of(op, type), root));
  }

  public final Request iReduce(@Nullable Buffer buffer, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(
        "iReduce", call -> InPlace.reduce(call, data(buffer, count, type), Op.of(op, type), root));
  }

  public final void allReduce(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    call(
        "allReduce",
        call ->
            Reductions.allreduce(
                call, data(send, count, type), data(receive, count, type), Op.of(op, type)));
  }

  public final Request iAllReduce(
      @Nullable Buffer send, @Nullable Buffer receive, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iAllReduce",
        call ->
            Reductions.allreduce(
                call, data(send, count, type), data(receive, count, type), Op.of(op, type)));
  }

  public final void allReduce(@Nullable Object buffer, int count, Datatype type, Op op)
      throws MPIException {
    call("allReduce", call -> InPlace.allreduce(call, data(buffer, count, type), Op.of(op, type)));
  }

  public final Request iAllReduce(@Nullable Buffer buffer, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iAllReduce", call -> InPlace.allreduce(call, data(buffer, count, type), Op.of(op, type)));
  }

  public final void reduceScatter(
      @Nullable Object send, @Nullable Object receive, int[] counts, Datatype type, Op op)
      throws MPIException {
    call(
        "reduceScatter",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.adjacent(data(send, 0, type), counts, call.size()),
                data(receive, 0, type),
                Op.of(op, type)));
  }

  public final Request iReduceScatter(
      @Nullable Buffer send, @Nullable Buffer receive, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(
        "iReduceScatter",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.adjacent(data(send, 0, type), counts, call.size()),
                data(receive, 0, type),
                Op.of(op, type)));
  }

  public final void reduceScatter(@Nullable Object buffer, int[] counts, Datatype type, Op op)
      throws MPIException {
    call(
        "reduceScatter",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.adjacent(data(buffer, 0, type), counts, call.size()),
                data(buffer, 0, type),
                Op.of(op, type)));
  }

  public final Request iReduceScatter(@Nullable Buffer buffer, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(
        "iReduceScatter",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.adjacent(data(buffer, 0, type), counts, call.size()),
                data(buffer, 0, type),
                Op.of(op, type)));
  }

  public final void reduceScatterBlock(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    call(
        "reduceScatterBlock",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.even(data(send, count, type), call.size()),
                data(receive, count, type),
                Op.of(op, type)));
  }

  public final Request iReduceScatterBlock(
      @Nullable Buffer send, @Nullable Buffer receive, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iReduceScatterBlock",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.even(data(send, count, type), call.size()),
                data(receive, count, type),
                Op.of(op, type)));
  }

  public final void reduceScatterBlock(@Nullable Object buffer, int count, Datatype type, Op op)
      throws MPIException {
    call(
        "reduceScatterBlock",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.even(data(buffer, count, type), call.size()),
                data(buffer, count, type),
                Op.of(op, type)));
  }

  public final Request iReduceScatterBlock(@Nullable Buffer buffer, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iReduceScatterBlock",
        call ->
            Reductions.reduceScatter(
                call,
                DataBlocks.even(data(buffer, count, type), call.size()),
                data(buffer, count, type),
                Op.of(op, type)));
  }

  public static void reduceLocal(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    Calls.run(
        "reduceLocal",
        () -> Op.of(op, type).reduceLocally(data(send, count, type), data(receive, count, type)));
  }

  final <T> T call(String name, Function<Call, T> body) throws MPIException {
    try {
      T result = body.apply(core.call(name, /* isAsync= */ false));
      core.process.freed.sweep();
      return result;
    } catch (RuntimeException e) {
      throw new MPIException(core.errors.handle(name, e));
    }
  }

  final Request start(String name, Function<Call, Operation> body) throws MPIException {
    try {
      return new Request(
          RequestHandle.of(core.errors, body.apply(core.call(name, /* isAsync= */ true))));
    } catch (RuntimeException e) {
      throw new MPIException(core.errors.handle(name, e));
    }
  }

  /** A call that does not communicate. */
  final <T> T local(String name, Supplier<T> body) throws MPIException {
    communicator(name);
    return Calls.local(core.errors, name, body);
  }

  final <C extends Comm> C duplicate(String name, Function<MpiComm, C> wrapper)
      throws MPIException {
    C made = wrapper.apply(call(name, Constructors::duplicate));
    Comm copy = made;
    copy.attributes.setAll(attributes);
    if (name.equals("iDup")) {
      copy.duplication = new Request(RequestHandle.of(core.errors, Operation.DONE));
    }
    return made;
  }

  final <C extends Comm> C cloned(Function<MpiComm, C> wrapper) {
    try {
      return duplicate("clone", wrapper);
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  final void nameAs(String name) {
    label = name;
  }

  private Prequest prepare(String name, Function<Call, RequestHandle> body) throws MPIException {
    return new Prequest(local(name, () -> body.apply(core.call(name, /* isAsync= */ true))));
  }

  private Communicator communicator(String name) throws MPIException {
    try {
      return core.communicator();
    } catch (MpiError e) {
      throw new MPIException(core.errors.handle(name, e));
    }
  }

  private int sources() {
    return core.neighbourhood().sources();
  }

  private int destinations() {
    return core.neighbourhood().destinations();
  }

  private DataBlocks toEachNeighbour(Data data) {
    return new DataBlocks(Collections.nCopies(destinations(), data));
  }
}
