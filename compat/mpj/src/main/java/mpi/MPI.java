package mpi;

import dev.tutti.compat.comm.MpiProcess;
import dev.tutti.compat.datatype.TypeMaps;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.group.MpiGroup;
import dev.tutti.compat.op.PredefinedOp;
import java.nio.ByteBuffer;

/**
 * Starts and ends MPI, and holds its constants, as in mpiJava 1.2 and MPJ Express.
 *
 * {@snippet :
 * String[] own = MPI.Init(args);
 * int[] sum = new int[1];
 * MPI.COMM_WORLD.Allreduce(new int[] {MPI.COMM_WORLD.Rank()}, 0, sum, 0, 1, MPI.INT, MPI.SUM);
 * MPI.Finalize();
 * }
 */
// Most constants are not final in MPJ Express, and some programs assign to them.
@SuppressWarnings({"exports", "NonFinalStaticField"})
public class MPI {
  public static final boolean DEBUG = true;
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();
  public static boolean isOldSelected;

  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;

  public static int UNDEFINED = Calls.DIALECT.undefined();
  public static int ANY_SOURCE = Calls.DIALECT.anySource();
  public static int ANY_TAG = Calls.DIALECT.anyTag();
  public static int PROC_NULL = Calls.DIALECT.nullProcess();
  public static int THREAD_SINGLE = 1;
  public static int THREAD_FUNNELED = 2;
  public static int THREAD_SERIALIZED = 3;
  public static int THREAD_MULTIPLE = 4;
  public static int GRAPH = 1;
  public static int CART = 2;
  public static int TAG_UB = 0;
  public static int HOST = 1;
  public static int IO = 2;
  public static int BSEND_OVERHEAD = 0;
  public static int SEND_OVERHEAD = 0;
  public static int RECV_OVERHEAD = 0;

  public static Datatype NULL = Datatype.of(Base.NULL, TypeMaps.contiguous(0, Base.BYTE.map));
  public static Datatype BYTE = Datatype.of(Base.BYTE, Base.BYTE.map);
  public static Datatype CHAR = Datatype.of(Base.CHAR, Base.CHAR.map);
  public static Datatype SHORT = Datatype.of(Base.SHORT, Base.SHORT.map);
  public static Datatype BOOLEAN = Datatype.of(Base.BOOLEAN, Base.BOOLEAN.map);
  public static Datatype INT = Datatype.of(Base.INT, Base.INT.map);
  public static Datatype LONG = Datatype.of(Base.LONG, Base.LONG.map);
  public static Datatype FLOAT = Datatype.of(Base.FLOAT, Base.FLOAT.map);
  public static Datatype DOUBLE = Datatype.of(Base.DOUBLE, Base.DOUBLE.map);
  public static Datatype PACKED = Datatype.of(Base.PACKED, Base.PACKED.map);
  public static Datatype LB = Datatype.of(Base.LB, Base.LB.map);
  public static Datatype UB = Datatype.of(Base.UB, Base.UB.map);
  public static Datatype OBJECT = Datatype.of(Base.OBJECT, Base.OBJECT.map);
  public static Datatype SHORT2 = Datatype.pair(Base.SHORT);
  public static Datatype INT2 = Datatype.pair(Base.INT);
  public static Datatype LONG2 = Datatype.pair(Base.LONG);
  public static Datatype FLOAT2 = Datatype.pair(Base.FLOAT);
  public static Datatype DOUBLE2 = Datatype.pair(Base.DOUBLE);

  public static Op MAX = new Op(PredefinedOp.MAX);
  public static Op MIN = new Op(PredefinedOp.MIN);
  public static Op SUM = new Op(PredefinedOp.SUM);
  public static Op PROD = new Op(PredefinedOp.PROD);
  public static Op LAND = new Op(PredefinedOp.LAND);
  public static Op BAND = new Op(PredefinedOp.BAND);
  public static Op LOR = new Op(PredefinedOp.LOR);
  public static Op BOR = new Op(PredefinedOp.BOR);
  public static Op LXOR = new Op(PredefinedOp.LXOR);
  public static Op BXOR = new Op(PredefinedOp.BXOR);
  public static Op MINLOC = new Op(PredefinedOp.MINLOC);
  public static Op MAXLOC = new Op(PredefinedOp.MAXLOC);

  public static Errhandler ERRORS_ARE_FATAL = new Errhandler(true);
  public static Errhandler ERRORS_RETURN = new Errhandler(false);
  public static Status EMPTY_STATUS = new Status();
  public static Request REQUEST_NULL = new Request(Calls.PROCESS.nullRequest(), null);
  public static Group GROUP_EMPTY = new Group(MpiGroup.EMPTY);
  public static Intracomm COMM_WORLD = new Intracomm(Calls.PROCESS.world);
  public static Comm COMM_SELF = new Intracomm(Calls.PROCESS.self);
  public static Comm COMM_NULL = new Comm(Calls.PROCESS.world.child(null, null));
  public static Group GROUP_NULL = COMM_NULL.group;

  public MPI() {}

  /** Returns the program's own arguments, without the three that a launcher has put first. */
  public static String[] Init(String[] arguments) throws MPIException {
    try {
      Calls.PROCESS.initialize("Init");
    } catch (RuntimeException e) {
      throw Calls.failure("Init", e);
    }
    return LeadingArguments.removedFrom(arguments);
  }

  /** Like {@link #Init}. Tutti supports every level. */
  public static String[] initThread(int required, int provided, String[] arguments) {
    return Init(arguments);
  }

  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  public static boolean isMainThread() {
    return Calls.PROCESS.isMainThread();
  }

  public static void Finalize() throws MPIException {
    Calls.run("Finalize", () -> Calls.PROCESS.finish("Finalize"));
  }

  public static boolean Initialized() throws MPIException {
    return Calls.PROCESS.isInitialized();
  }

  public static String Get_processor_name() throws MPIException {
    return Calls.local("Get_processor_name", Calls.PROCESS::hostName);
  }

  public static double Wtime() throws MPIException {
    return Calls.local("Wtime", Calls.PROCESS::time);
  }

  public static double Wtick() throws MPIException {
    return MpiProcess.TICK_SECONDS;
  }

  public static void Buffer_attach(ByteBuffer buffer) throws MPIException {
    Calls.run(
        "Buffer_attach",
        () -> Calls.PROCESS.sendBuffer.attach(MpiError.present(buffer, "the buffer").capacity()));
  }

  public static void Buffer_detach() throws MPIException {
    Calls.run("Buffer_detach", Calls.PROCESS.sendBuffer::detach);
  }

  /** Sets the one handler of all communicators. */
  public static void Errorhandler_set(Errhandler handler) throws MPIException {
    Calls.run(
        "Errorhandler_set",
        () -> Calls.ERRORS.setFatal(MpiError.present(handler, "the handler").isFatal));
  }

  public static Errhandler Errorhandler_get() throws MPIException {
    return Calls.ERRORS.isFatal() ? ERRORS_ARE_FATAL : ERRORS_RETURN;
  }
}
