package mpi;

import dev.tutti.ElementType;
import dev.tutti.compat.comm.MpiProcess;
import dev.tutti.compat.datatype.TypeMaps;
import dev.tutti.compat.error.MpiError;
import dev.tutti.compat.group.MpiGroup;
import dev.tutti.compat.op.PredefinedOp;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and ends MPI, and holds its constants, as in Open MPI's Java bindings.
 *
 * {@snippet :
 * MPI.Init(args);
 * int[] sum = {MPI.COMM_WORLD.getRank()};
 * MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
 * MPI.Finalize();
 * }
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class MPI {
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;

  public static final int CART = 1;
  public static final int GRAPH = 2;
  public static final int DIST_GRAPH = 3;

  public static final int ANY_SOURCE = -1;
  public static final int ANY_TAG = -1;
  public static final int PROC_NULL = -2;
  public static final int ROOT = -4;
  public static final int UNDEFINED = -32766;

  public static final int IDENT = 0;
  public static final int CONGRUENT = 1;
  public static final int SIMILAR = 2;
  public static final int UNEQUAL = 3;

  public static final int KEYVAL_INVALID = -1;
  public static final int TAG_UB = 0;
  public static final int HOST = 1;
  public static final int IO = 2;
  public static final int WTIME_IS_GLOBAL = 3;
  public static final int APPNUM = 4;
  public static final int LASTUSEDCODE = 5;
  public static final int UNIVERSE_SIZE = 6;
  public static final int WIN_BASE = 7;
  public static final int WIN_SIZE = 8;
  public static final int WIN_DISP_UNIT = 9;

  public static final int VERSION = 3;
  public static final int SUBVERSION = 1;
  public static final int BSEND_OVERHEAD = 128;
  public static final int MAX_OBJECT_NAME = 64;
  public static final int MAX_PORT_NAME = 1024;
  public static final int MAX_DATAREP_STRING = 128;
  public static final int MAX_INFO_KEY = 36;
  public static final int MAX_INFO_VAL = 256;

  public static final int ORDER_C = 0;
  public static final int ORDER_FORTRAN = 1;
  public static final int DISTRIBUTE_BLOCK = 0;
  public static final int DISTRIBUTE_CYCLIC = 1;
  public static final int DISTRIBUTE_NONE = 2;
  public static final int DISTRIBUTE_DFLT_DARG = -1;

  public static final int MODE_CREATE = 1;
  public static final int MODE_RDONLY = 2;
  public static final int MODE_WRONLY = 4;
  public static final int MODE_RDWR = 8;
  public static final int MODE_DELETE_ON_CLOSE = 16;
  public static final int MODE_UNIQUE_OPEN = 32;
  public static final int MODE_EXCL = 64;
  public static final int MODE_APPEND = 128;
  public static final int MODE_SEQUENTIAL = 256;
  public static final int DISPLACEMENT_CURRENT = -54278278;
  public static final int SEEK_SET = 600;
  public static final int SEEK_CUR = 602;
  public static final int SEEK_END = 604;

  public static final int MODE_NOCHECK = 1;
  public static final int MODE_NOPRECEDE = 2;
  public static final int MODE_NOPUT = 4;
  public static final int MODE_NOSTORE = 8;
  public static final int MODE_NOSUCCEED = 16;
  public static final int LOCK_EXCLUSIVE = 1;
  public static final int LOCK_SHARED = 2;

  public static final int SUCCESS = 0;
  public static final int ERR_BUFFER = 1;
  public static final int ERR_COUNT = 2;
  public static final int ERR_TYPE = 3;
  public static final int ERR_TAG = 4;
  public static final int ERR_COMM = 5;
  public static final int ERR_RANK = 6;
  public static final int ERR_REQUEST = 7;
  public static final int ERR_ROOT = 8;
  public static final int ERR_GROUP = 9;
  public static final int ERR_OP = 10;
  public static final int ERR_TOPOLOGY = 11;
  public static final int ERR_DIMS = 12;
  public static final int ERR_ARG = 13;
  public static final int ERR_UNKNOWN = 14;
  public static final int ERR_TRUNCATE = 15;
  public static final int ERR_OTHER = 16;
  public static final int ERR_INTERN = 17;
  public static final int ERR_IN_STATUS = 18;
  public static final int ERR_PENDING = 19;
  public static final int ERR_ACCESS = 20;
  public static final int ERR_AMODE = 21;
  public static final int ERR_ASSERT = 22;
  public static final int ERR_BAD_FILE = 23;
  public static final int ERR_BASE = 24;
  public static final int ERR_CONVERSION = 25;
  public static final int ERR_DISP = 26;
  public static final int ERR_DUP_DATAREP = 27;
  public static final int ERR_FILE_EXISTS = 28;
  public static final int ERR_FILE_IN_USE = 29;
  public static final int ERR_FILE = 30;
  public static final int ERR_INFO_KEY = 31;
  public static final int ERR_INFO_NOKEY = 32;
  public static final int ERR_INFO_VALUE = 33;
  public static final int ERR_INFO = 34;
  public static final int ERR_IO = 35;
  public static final int ERR_KEYVAL = 36;
  public static final int ERR_LOCKTYPE = 37;
  public static final int ERR_NAME = 38;
  public static final int ERR_NO_MEM = 39;
  public static final int ERR_NOT_SAME = 40;
  public static final int ERR_NO_SPACE = 41;
  public static final int ERR_NO_SUCH_FILE = 42;
  public static final int ERR_PORT = 43;
  public static final int ERR_QUOTA = 44;
  public static final int ERR_READ_ONLY = 45;
  public static final int ERR_RMA_CONFLICT = 46;
  public static final int ERR_RMA_SYNC = 47;
  public static final int ERR_SERVICE = 48;
  public static final int ERR_SIZE = 49;
  public static final int ERR_SPAWN = 50;
  public static final int ERR_UNSUPPORTED_DATAREP = 51;
  public static final int ERR_UNSUPPORTED_OPERATION = 52;
  public static final int ERR_WIN = 53;
  public static final int ERR_PROC_ABORTED = 74;
  public static final int ERR_LASTCODE = 92;
  public static final int ERR_SYSRESOURCE = 0;

  public static final Datatype DATATYPE_NULL =
      new Datatype(null, ElementType.BYTE, "DATATYPE_NULL");
  public static final Datatype BYTE = Datatype.basic(ElementType.BYTE, "BYTE");
  public static final Datatype CHAR = Datatype.basic(ElementType.CHAR, "CHAR");
  public static final Datatype SHORT = Datatype.basic(ElementType.SHORT, "SHORT");
  public static final Datatype BOOLEAN = Datatype.basic(ElementType.BOOLEAN, "BOOLEAN");
  public static final Datatype INT = Datatype.basic(ElementType.INT, "INT");
  public static final Datatype LONG = Datatype.basic(ElementType.LONG, "LONG");
  public static final Datatype FLOAT = Datatype.basic(ElementType.FLOAT, "FLOAT");
  public static final Datatype DOUBLE = Datatype.basic(ElementType.DOUBLE, "DOUBLE");
  public static final Datatype PACKED = Datatype.basic(ElementType.BYTE, "PACKED");
  public static final Datatype FLOAT_COMPLEX =
      new Datatype(TypeMaps.basic(ElementType.COMPLEX_FLOAT), ElementType.FLOAT, "FLOAT_COMPLEX");
  public static final Datatype DOUBLE_COMPLEX =
      new Datatype(
          TypeMaps.basic(ElementType.COMPLEX_DOUBLE), ElementType.DOUBLE, "DOUBLE_COMPLEX");
  public static final Datatype INT2 = Datatype.pair(ElementType.INT, "INT2");
  public static final Datatype SHORT_INT = Datatype.pair(ElementType.SHORT, "SHORT_INT");
  public static final Datatype LONG_INT = Datatype.pair(ElementType.LONG, "LONG_INT");
  public static final Datatype FLOAT_INT = Datatype.pair(ElementType.FLOAT, "FLOAT_INT");
  public static final Datatype DOUBLE_INT = Datatype.pair(ElementType.DOUBLE, "DOUBLE_INT");

  public static final Int2 int2 = new Int2();
  public static final ShortInt shortInt = new ShortInt();
  public static final LongInt longInt = new LongInt();
  public static final FloatInt floatInt = new FloatInt();
  public static final DoubleInt doubleInt = new DoubleInt();

  public static final Op MAX = new Op(PredefinedOp.MAX);
  public static final Op MIN = new Op(PredefinedOp.MIN);
  public static final Op SUM = new Op(PredefinedOp.SUM);
  public static final Op PROD = new Op(PredefinedOp.PROD);
  public static final Op LAND = new Op(PredefinedOp.LAND);
  public static final Op BAND = new Op(PredefinedOp.BAND);
  public static final Op LOR = new Op(PredefinedOp.LOR);
  public static final Op BOR = new Op(PredefinedOp.BOR);
  public static final Op LXOR = new Op(PredefinedOp.LXOR);
  public static final Op BXOR = new Op(PredefinedOp.BXOR);
  public static final Op MINLOC = new Op(PredefinedOp.MINLOC);
  public static final Op MAXLOC = new Op(PredefinedOp.MAXLOC);
  public static final Op REPLACE = new Op(null);
  public static final Op NO_OP = new Op(null);

  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(true);
  public static final Errhandler ERRORS_ABORT = new Errhandler(true);
  public static final Errhandler ERRORS_RETURN = new Errhandler(false);
  public static final Info INFO_NULL = new Info(null);
  public static final Info INFO_ENV = Info.empty();
  public static final Group GROUP_EMPTY = new Group(MpiGroup.EMPTY);
  public static final Request REQUEST_NULL = new Request(Calls.PROCESS.nullRequest());
  public static final Intracomm COMM_WORLD = new Intracomm(Calls.PROCESS.world);
  public static final Intracomm COMM_SELF = new Intracomm(Calls.PROCESS.self);

  private static volatile int threadLevel;
  private static volatile byte @Nullable [] attached;

  public MPI() {}

  public static String[] Init(String[] arguments) throws MPIException {
    initialize("Init", arguments, THREAD_SINGLE);
    return arguments;
  }

  /** Returns the level that was asked for, since Tutti supports them all. */
  public static int InitThread(String[] arguments, int level) throws MPIException {
    initialize("InitThread", arguments, Math.clamp(level, THREAD_SINGLE, THREAD_MULTIPLE));
    return threadLevel;
  }

  public static void Finalize() throws MPIException {
    Calls.run("Finalize", () -> Calls.PROCESS.finish("Finalize"));
  }

  public static boolean isInitialized() throws MPIException {
    return Calls.PROCESS.isInitialized();
  }

  public static boolean isFinalized() throws MPIException {
    return Calls.PROCESS.isFinalized();
  }

  public static int queryThread() throws MPIException {
    return Calls.local("queryThread", () -> threadLevel);
  }

  public static boolean isThreadMain() throws MPIException {
    return Calls.local("isThreadMain", Calls.PROCESS::isMainThread);
  }

  public static double wtime() throws MPIException {
    return Calls.local("wtime", Calls.PROCESS::time);
  }

  public static double wtick() throws MPIException {
    return Calls.local("wtick", () -> MpiProcess.TICK_SECONDS);
  }

  public static String getProcessorName() throws MPIException {
    return Calls.local("getProcessorName", Calls.PROCESS::hostName);
  }

  public static Version getVersion() {
    return new Version(VERSION, SUBVERSION);
  }

  public static String getLibVersion() {
    return "Tutti, with the API of Open MPI v4.1's Java bindings";
  }

  public static void attachBuffer(byte[] buffer) throws MPIException {
    Calls.run(
        "attachBuffer",
        () -> Calls.PROCESS.sendBuffer.attach(MpiError.present(buffer, "the buffer").length));
    attached = buffer;
  }

  public static byte @Nullable [] detachBuffer() throws MPIException {
    Calls.run("detachBuffer", Calls.PROCESS.sendBuffer::detach);
    byte[] buffer = attached;
    attached = null;
    return buffer;
  }

  /** Does nothing, as the standard allows. */
  public static void pControl(int level, @Nullable Object argument) {}

  /** Direct memory in the machine's byte order. So are the other new buffers. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return Buffers.DIRECT.allocate(capacity);
  }

  public static CharBuffer newCharBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
  }

  public static ShortBuffer newShortBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
  }

  public static IntBuffer newIntBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
  }

  public static LongBuffer newLongBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
  }

  public static FloatBuffer newFloatBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
  }

  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
  }

  /** The buffer from an offset on. Calls ignore a position, so this is how to give them one. */
  public static ByteBuffer slice(ByteBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice().order(ByteOrder.nativeOrder());
  }

  public static ByteBuffer slice(byte[] array, int offset) {
    return slice(ByteBuffer.wrap(array), offset);
  }

  public static CharBuffer slice(CharBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static CharBuffer slice(char[] array, int offset) {
    return slice(CharBuffer.wrap(array), offset);
  }

  public static ShortBuffer slice(ShortBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static ShortBuffer slice(short[] array, int offset) {
    return slice(ShortBuffer.wrap(array), offset);
  }

  public static IntBuffer slice(IntBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static IntBuffer slice(int[] array, int offset) {
    return slice(IntBuffer.wrap(array), offset);
  }

  public static LongBuffer slice(LongBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static LongBuffer slice(long[] array, int offset) {
    return slice(LongBuffer.wrap(array), offset);
  }

  public static FloatBuffer slice(FloatBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static FloatBuffer slice(float[] array, int offset) {
    return slice(FloatBuffer.wrap(array), offset);
  }

  public static DoubleBuffer slice(DoubleBuffer buffer, int offset) {
    return buffer.duplicate().clear().position(offset).slice();
  }

  public static DoubleBuffer slice(double[] array, int offset) {
    return slice(DoubleBuffer.wrap(array), offset);
  }

  private static void initialize(String call, String @Nullable [] arguments, int level)
      throws MPIException {
    try {
      Calls.PROCESS.initialize(call);
    } catch (RuntimeException e) {
      throw new MPIException(COMM_WORLD.core.errors.handle(call, e));
    }
    threadLevel = level;
    COMM_WORLD.nameAs("MPI_COMM_WORLD");
    COMM_SELF.nameAs("MPI_COMM_SELF");
    Environment.describe(INFO_ENV, arguments == null ? new String[0] : arguments, level);
  }
}
