package mpi;

import static mpi.Buffers.data;

import dev.tutti.compat.call.Constructors;
import dev.tutti.compat.call.Reductions;
import dev.tutti.compat.comm.MpiComm;
import dev.tutti.compat.error.ErrorClass;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. Tutti takes no hints from an info, and never reorders ranks. */
@SuppressWarnings({"exports", "DoNotCallSuggester"}) // Callers do not need JSpecify.
public class Intracomm extends Comm {
  private static final String FEATURE = "spawning processes, or connecting to other jobs";

  Intracomm(MpiComm core) {
    super(core);
  }

  @Override
  public Intracomm clone() {
    return cloned(Intracomm::new);
  }

  @Override
  public Intracomm dup() throws MPIException {
    return duplicate("dup", Intracomm::new);
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return duplicate("iDup", Intracomm::new);
  }

  @Override
  public Intracomm dupWithInfo(Info info) throws MPIException {
    Intracomm copy = duplicate("dupWithInfo", Intracomm::new);
    copy.setInfo(info);
    return copy;
  }

  public final Intracomm split(int color, int key) throws MPIException {
    return new Intracomm(call("split", call -> Constructors.split(call, color, key)));
  }

  public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
    return new Intracomm(
        call(
            "splitType",
            call -> {
              if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
                throw ErrorClass.ARG.error(
                    "the type %d is neither TYPE_SHARED nor UNDEFINED", splitType);
              }
              return Constructors.splitByHost(call, splitType == TYPE_SHARED, key);
            }));
  }

  public final Intracomm create(Group group) throws MPIException {
    return new Intracomm(call("create", call -> Constructors.create(call, Group.of(group))));
  }

  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return new Intracomm(
        call("createGroup", call -> Constructors.createAmong(call, Group.of(group))));
  }

  public final CartComm createCart(int[] dimensions, boolean[] periods, boolean reorder)
      throws MPIException {
    return new CartComm(call("createCart", call -> Constructors.grid(call, dimensions, periods)));
  }

  public final GraphComm createGraph(int[] indices, int[] edges, boolean reorder)
      throws MPIException {
    return new GraphComm(call("createGraph", call -> Constructors.graph(call, indices, edges)));
  }

  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, int[] weights, Info info, boolean reorder)
      throws MPIException {
    return new GraphComm(
        call(
            "createDistGraph",
            call -> Constructors.distributedGraph(call, sources, degrees, destinations, weights)));
  }

  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
      throws MPIException {
    return new GraphComm(
        call(
            "createDistGraph",
            call -> Constructors.distributedGraph(call, sources, degrees, destinations, null)));
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights,
      Info info,
      boolean reorder)
      throws MPIException {
    return new GraphComm(
        call(
            "createDistGraphAdjacent",
            call ->
                Constructors.adjacentGraph(
                    call, sources, sourceWeights, destinations, destinationWeights)));
  }

  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    return new GraphComm(
        call(
            "createDistGraphAdjacent",
            call -> Constructors.adjacentGraph(call, sources, null, destinations, null)));
  }

  public final void scan(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    call(
        "scan",
        call ->
            Reductions.scan(
                call, data(send, count, type), data(receive, count, type), Op.of(op, type)));
  }

  public final Request iScan(
      @Nullable Buffer send, @Nullable Buffer receive, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iScan",
        call ->
            Reductions.scan(
                call, data(send, count, type), data(receive, count, type), Op.of(op, type)));
  }

  public final void scan(@Nullable Object buffer, int count, Datatype type, Op op)
      throws MPIException {
    call("scan", call -> InPlace.scan(call, data(buffer, count, type), Op.of(op, type)));
  }

  public final Request iScan(@Nullable Buffer buffer, int count, Datatype type, Op op)
      throws MPIException {
    return start("iScan", call -> InPlace.scan(call, data(buffer, count, type), Op.of(op, type)));
  }

  public final void exScan(
      @Nullable Object send, @Nullable Object receive, int count, Datatype type, Op op)
      throws MPIException {
    call(
        "exScan",
        call ->
            Reductions.exclusiveScan(
                call,
                data(send, count, type),
                call.rank() == 0 ? null : data(receive, count, type),
                Op.of(op, type)));
  }

  public final Request iExScan(
      @Nullable Buffer send, @Nullable Buffer receive, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iExScan",
        call ->
            Reductions.exclusiveScan(
                call,
                data(send, count, type),
                call.rank() == 0 ? null : data(receive, count, type),
                Op.of(op, type)));
  }

  public final void exScan(@Nullable Object buffer, int count, Datatype type, Op op)
      throws MPIException {
    call("exScan", call -> InPlace.exclusiveScan(call, data(buffer, count, type), Op.of(op, type)));
  }

  public final Request iExScan(@Nullable Buffer buffer, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        "iExScan", call -> InPlace.exclusiveScan(call, data(buffer, count, type), Op.of(op, type)));
  }

  public static String openPort() throws MPIException {
    throw Calls.unsupported("openPort", FEATURE);
  }

  public static String openPort(Info info) throws MPIException {
    throw Calls.unsupported("openPort", FEATURE);
  }

  public static void closePort(String port) throws MPIException {
    throw Calls.unsupported("closePort", FEATURE);
  }

  public final Intercomm accept(String port, int root) throws MPIException {
    throw Calls.unsupported("accept", FEATURE);
  }

  public final Intercomm accept(String port, Info info, int root) throws MPIException {
    throw Calls.unsupported("accept", FEATURE);
  }

  public final Intercomm connect(String port, int root) throws MPIException {
    throw Calls.unsupported("connect", FEATURE);
  }

  public final Intercomm connect(String port, Info info, int root) throws MPIException {
    throw Calls.unsupported("connect", FEATURE);
  }

  public static void publishName(String service, String port) throws MPIException {
    throw Calls.unsupported("publishName", FEATURE);
  }

  public static void publishName(String service, Info info, String port) throws MPIException {
    throw Calls.unsupported("publishName", FEATURE);
  }

  public static void unpublishName(String service, String port) throws MPIException {
    throw Calls.unsupported("unpublishName", FEATURE);
  }

  public static void unpublishName(String service, Info info, String port) throws MPIException {
    throw Calls.unsupported("unpublishName", FEATURE);
  }

  public static String lookupName(String service) throws MPIException {
    throw Calls.unsupported("lookupName", FEATURE);
  }

  public static String lookupName(String service, Info info) throws MPIException {
    throw Calls.unsupported("lookupName", FEATURE);
  }

  public final Intercomm spawn(
      String command, String[] arguments, int maxProcesses, Info info, int root, int[] errorCodes)
      throws MPIException {
    throw Calls.unsupported("spawn", FEATURE);
  }

  public final Intercomm spawnMultiple(
      String[] commands,
      String[][] argumentLists,
      int[] processCounts,
      Info[] infos,
      int root,
      int[] errorCodes)
      throws MPIException {
    throw Calls.unsupported("spawnMultiple", FEATURE);
  }
}
