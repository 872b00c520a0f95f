package mpi;

import static dev.tutti.compat.call.Messages.Mode.BUFFERED;
import static dev.tutti.compat.call.Messages.Mode.STANDARD;
import static dev.tutti.compat.call.Messages.Mode.SYNCHRONOUS;
import static mpi.Buffers.data;

import dev.tutti.Communicator;
import dev.tutti.compat.buffer.Data;
import dev.tutti.compat.buffer.Packing;
import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.call.Messages;
import dev.tutti.compat.comm.Call;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.request.Operation;
import dev.tutti.compat.request.RequestHandle;
import dev.tutti.compat.topology.Cartesian;
import dev.tutti.compat.topology.Topology;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. Its methods are the MPI standard's, with an offset in elements after each array.
 * {@link #communicator} leads to Tutti's own API.
 */
@SuppressWarnings({"exports", "DoNotCallSuggester"}) // Callers do not need JSpecify.
public class Comm {
  public Group group;

  final MpiComm core;

  Comm(MpiComm core) {
    this.core = core;
    group = new Group(core);
  }

  /** Tutti's communicator behind this one. Messages of basic types pass between the two. */
  public final Communicator communicator() throws MPIException {
    return communicator("communicator");
  }

  public int Size() throws MPIException {
    return communicator("Size").size();
  }

  public int Rank() throws MPIException {
    return communicator("Rank").rank();
  }

  public Group Group() throws MPIException {
    return new Group(Calls.local("Group", core::group));
  }

  public static int Compare(Comm first, Comm second) throws MPIException {
    return Calls.local("Compare", () -> Group.numberOf(first.core.compare(second.core)));
  }

  @Override
  public Object clone() throws MPIException {
    return new Comm(call("clone", Constructors::duplicate));
  }

  /** Does nothing to a predefined communicator. */
  public void Free() throws MPIException {
    if (!core.isPredefined()) {
      Calls.run("Free", core::free);
    }
  }

  public boolean Test_inter() throws MPIException {
    communicator("Test_inter");
    return false;
  }

  public Intercomm Create_intercomm(Comm local, int leader, int remoteLeader, int tag)
      throws MPIException {
    throw Intercomm.unsupported("Create_intercomm");
  }

  /** This dialect has only the predefined attributes. */
  public Object Attr_get(int keyval) throws MPIException {
    return Calls.local(
        "Attr_get",
        () -> {
          if (keyval == MPI.TAG_UB) {
            return Integer.MAX_VALUE;
          }
          if (keyval != MPI.HOST && keyval != MPI.IO) {
            throw ErrorClass.KEYVAL.error("key %d is none of TAG_UB, HOST and IO", keyval);
          }
          return keyval == MPI.HOST ? MPI.PROC_NULL : MPI.ANY_SOURCE;
        });
  }

  public void Attr_delete(int keyval) throws MPIException {
    throw Calls.failure(
        "Attr_delete", ErrorClass.KEYVAL.error("key %d is not the program's own", keyval));
  }

  public int Topo_test() throws MPIException {
    communicator("Topo_test");
    Topology topology = core.topology();
    if (topology == null) {
      return MPI.UNDEFINED;
    }
    return topology instanceof Cartesian ? MPI.CART : MPI.GRAPH;
  }

  public void Abort(int code) throws MPIException {
    communicator("Abort");
    core.abort(code);
  }

  public void Send(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "Send",
        call -> Messages.send(call, STANDARD, data(buffer, offset, count, type), destination, tag));
  }

  public Request Isend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Request(
        start(
            "Isend",
            call ->
                Messages.send(call, STANDARD, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public Prequest Send_init(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Prequest(
        prepare(
            "Send_init",
            call ->
                Messages.prepareSend(
                    call, STANDARD, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public void Bsend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "Bsend",
        call -> Messages.send(call, BUFFERED, data(buffer, offset, count, type), destination, tag));
  }

  public Request Ibsend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Request(
        start(
            "Ibsend",
            call ->
                Messages.send(call, BUFFERED, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public Prequest Bsend_init(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Prequest(
        prepare(
            "Bsend_init",
            call ->
                Messages.prepareSend(
                    call, BUFFERED, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public void Ssend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "Ssend",
        call ->
            Messages.send(call, SYNCHRONOUS, data(buffer, offset, count, type), destination, tag));
  }

  public Request Issend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Request(
        start(
            "Issend",
            call ->
                Messages.send(
                    call, SYNCHRONOUS, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public Prequest Ssend_init(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Prequest(
        prepare(
            "Ssend_init",
            call ->
                Messages.prepareSend(
                    call, SYNCHRONOUS, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public void Rsend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    call(
        "Rsend",
        call -> Messages.send(call, STANDARD, data(buffer, offset, count, type), destination, tag));
  }

  public Request Irsend(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Request(
        start(
            "Irsend",
            call ->
                Messages.send(call, STANDARD, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public Prequest Rsend_init(
      @Nullable Object buffer, int offset, int count, Datatype type, int destination, int tag)
      throws MPIException {
    return new Prequest(
        prepare(
            "Rsend_init",
            call ->
                Messages.prepareSend(
                    call, STANDARD, data(buffer, offset, count, type), destination, tag)),
        null);
  }

  public Status Recv(
      @Nullable Object buffer, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Status(
        call(
            "Recv", call -> Messages.receive(call, data(buffer, offset, count, type), source, tag)),
        type);
  }

  public Request Irecv(
      @Nullable Object buffer, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Request(
        start(
            "Irecv",
            call -> Messages.startReceive(call, data(buffer, offset, count, type), source, tag)),
        type);
  }

  public Prequest Recv_init(
      @Nullable Object buffer, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        prepare(
            "Recv_init",
            call -> Messages.prepareReceive(call, data(buffer, offset, count, type), source, tag)),
        type);
  }

  public Status Sendrecv(
      @Nullable Object send,
      int sendOffset,
      int sendCount,
      Datatype sendType,
      int destination,
      int sendTag,
      @Nullable Object receive,
      int receiveOffset,
      int receiveCount,
      Datatype receiveType,
      int source,
      int receiveTag)
      throws MPIException {
    return new Status(
        call(
            "Sendrecv",
            call ->
                Messages.sendReceive(
                    call,
                    data(send, sendOffset, sendCount, sendType),
                    destination,
                    sendTag,
                    data(receive, receiveOffset, receiveCount, receiveType),
                    source,
                    receiveTag)),
        receiveType);
  }

  public Status Sendrecv_replace(
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      int destination,
      int sendTag,
      int source,
      int receiveTag)
      throws MPIException {
    return new Status(
        call(
            "Sendrecv_replace",
            call -> {
              Data both = data(buffer, offset, count, type);
              return Messages.sendReceive(
                  call, both, destination, sendTag, both, source, receiveTag);
            }),
        type);
  }

  public Status Probe(int source, int tag) throws MPIException {
    return new Status(call("Probe", call -> Messages.probe(call, source, tag)), null);
  }

  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    return call("Iprobe", call -> Messages.tryProbe(call, source, tag))
        .map(found -> new Status(found, null))
        .orElse(null);
  }

  /** For objects, whose size cannot be known, it is only their number. */
  public int Pack_size(int count, Datatype type) throws MPIException {
    return Calls.local("Pack_size", () -> Packing.packedSize(count, Datatype.mapOf(type)));
  }

  public int Pack(
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type,
      mpjbuf.Buffer packed,
      int position)
      throws MPIException {
    return Calls.local(
        "Pack",
        () ->
            Packing.pack(
                data(buffer, offset, count, type), end -> Buffers.bytesOf(packed, end), position));
  }

  public int Unpack(
      mpjbuf.Buffer packed,
      int position,
      @Nullable Object buffer,
      int offset,
      int count,
      Datatype type)
      throws MPIException {
    return Calls.local(
        "Unpack",
        () ->
            Packing.unpack(
                Buffers.bytesOf(packed, 0), position, data(buffer, offset, count, type)));
  }

  final <T> T call(String name, Function<Call, T> body) {
    try {
      return body.apply(core.call(name, /* isAsync= */ false));
    } catch (RuntimeException e) {
      throw Calls.failure(name, e);
    }
  }

  private RequestHandle start(String name, Function<Call, Operation> body) {
    return prepare(name, call -> RequestHandle.of(Calls.ERRORS, body.apply(call)));
  }

  private RequestHandle prepare(String name, Function<Call, RequestHandle> body) {
    try {
      return body.apply(core.call(name, /* isAsync= */ true));
    } catch (RuntimeException e) {
      throw Calls.failure(name, e);
    }
  }

  private Communicator communicator(String name) {
    try {
      return core.communicator();
    } catch (MpiError e) {
      throw Calls.failure(name, e);
    }
  }
}
