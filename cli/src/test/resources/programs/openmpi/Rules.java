import dev.tutti.Span;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import mpi.*;

/** Where Tutti does better than Open MPI's jar. It throws at the first fault, on two ranks. */
public class Rules {
  static final Intracomm WORLD = MPI.COMM_WORLD;
  static int rank;
  static int other;

  interface Attempt {
    void run() throws MPIException;
  }

  public static void main(String[] args) throws Exception {
    refused(MPI.ERR_OTHER, "getRank: MPI.Init has not been called", WORLD::getRank);
    equal(MPI.InitThread(args, MPI.THREAD_MULTIPLE), MPI.THREAD_MULTIPLE);
    rank = WORLD.getRank();
    other = 1 - rank;
    badBuffersThrowUnderTheFatalHandler();
    whatIsMissingSaysSo();
    theStandardWins();
    aTypeMayReachBeforeASlice();
    bothNeighboursMayBeOneRank();
    freedRequestsStillComplete();
    messagesPassToTuttisOwnApi();
    aFailedRequestAmongSeveralBecomesNull();
    aPersistentRequestOutlastsItsCommunicator();
    anotherThreadMayCancelAWait();
    MPI.Finalize();
    refused(MPI.ERR_OTHER, "MPI.Finalize has been called", WORLD::barrier);
    System.out.println("rank " + rank + " is content");
  }

  static void badBuffersThrowUnderTheFatalHandler() throws MPIException {
    String where = " on rank " + rank + ": ";
    int[] four = new int[4];
    refused(MPI.ERR_COUNT, "send" + where + "the count -1 is below 0", () -> WORLD.send(four, -1, MPI.INT, other, 0));
    refused(
        MPI.ERR_BUFFER,
        "recv" + where + "the call's 5 items of int need elements 0 to 4 of the buffer, but it is int[4]",
        () -> WORLD.recv(four, 5, MPI.INT, other, 0));
    refused(MPI.ERR_BUFFER, "is null", () -> WORLD.send(null, 1, MPI.INT, other, 0));
    refused(MPI.ERR_BUFFER, "java.lang.String", () -> WORLD.send("text", 1, MPI.CHAR, other, 0));
    refused(MPI.ERR_BUFFER, "8 bytes long", () -> WORLD.iSend(MPI.newIntBuffer(2), Integer.MAX_VALUE, MPI.INT, other, 0));
    refused(MPI.ERR_BUFFER, "read-only", () -> WORLD.iRecv(MPI.newIntBuffer(2).asReadOnlyBuffer(), 1, MPI.INT, other, 0));
    refused(MPI.ERR_BUFFER, "int[4]", () -> WORLD.allGather(four, 3, MPI.INT, four, 3, MPI.INT));
    refused(MPI.ERR_BUFFER, "elements -1 to -1", () -> WORLD.allGatherv(four, new int[] {1, 1}, new int[] {0, -1}, MPI.INT));
    refused(MPI.ERR_BUFFER, "packed buffer of 15", () -> WORLD.pack(four, 4, MPI.INT, new byte[15], 0));
    refused(MPI.ERR_BUFFER, "attached buffer has 0", () -> WORLD.bSend(new int[2000], 2000, MPI.INT, other, 0));
  }

  static void whatIsMissingSaysSo() throws MPIException {
    int code = MPI.ERR_UNSUPPORTED_OPERATION;
    refused(code, "windows", () -> new Win(MPI.INFO_NULL, WORLD));
    refused(code, "files", () -> new File(WORLD, "name", MPI.MODE_RDONLY));
    refused(code, "intercommunicators", () -> WORLD.createIntercomm(WORLD, 0, 0, 0));
    refused(code, "spawning", () -> WORLD.spawn("java", null, 1, MPI.INFO_NULL, 0, null));
    equal(Intercomm.getParent().isNull(), true);
  }

  static void theStandardWins() throws MPIException {
    int[] longer = {7, 7, 7};
    WORLD.sendRecv(new int[] {1}, 1, MPI.INT, other, 0, longer, 3, MPI.INT, other, 0);
    equal(longer, new int[] {1, 7, 7});
    short[] wraps = {30_000};
    WORLD.allReduce(wraps, 1, MPI.SHORT, MPI.SUM);
    equal(wraps[0], (short) 60_000);
    byte[] signed = {(byte) (rank == 0 ? -1 : 1)};
    WORLD.allReduce(signed, 1, MPI.BYTE, MPI.MAX);
    equal(signed[0], (byte) 1);
    int[] pair = {5, 9 - rank};
    WORLD.allReduce(pair, 1, MPI.INT2, MPI.MINLOC);
    equal(pair, new int[] {5, 8});
    int[] heap = {rank, rank, rank};
    WORLD.iBcast(MPI.slice(heap, 1), 1, MPI.INT, 1).waitFor();
    equal(heap, new int[] {rank, 1, rank});
    IntBuffer swapped = MPI.newIntBuffer(2);
    int[] ones = {1, 1};
    Datatype[] types = {MPI.INT, MPI.INT};
    IntBuffer own = IntBuffer.wrap(new int[] {rank, rank + 10});
    WORLD.iAllToAllw(own, ones, new int[] {0, 4}, types, swapped, ones, new int[] {4, 0}, types).waitFor();
    equal(swapped, IntBuffer.wrap(new int[] {10 * rank + 1, 10 * rank}));
    UserFunction subtract =
        new UserFunction() {
          @Override
          public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
            for (int i = 0; i < 4 * count; i += 4) {
              inOut.putInt(i, in.getInt(i) - inOut.getInt(i));
            }
          }
        };
    int[] prefix = {10 + rank};
    WORLD.scan(prefix, 1, MPI.INT, new Op(subtract, false));
    equal(prefix[0], rank == 0 ? 10 : -1);
    WORLD.exScan(prefix, 1, MPI.INT, new Op(subtract, false));
    equal(prefix[0], 10);
    int[] blocks = {rank, 2 * rank, 3 * rank};
    WORLD.reduceScatter(blocks, new int[] {1, 2}, MPI.INT, new Op(subtract, false));
    equal(blocks, rank == 0 ? new int[] {-1, 0, 0} : new int[] {-2, -3, 3});
    int[] extents = new int[2];
    CartComm.createDims(72, extents);
    equal(extents, new int[] {9, 8});
  }

  static void aTypeMayReachBeforeASlice() throws MPIException {
    Datatype backwards = Datatype.createVector(3, 1, -1, MPI.BYTE);
    backwards.commit();
    ByteBuffer bytes = MPI.newByteBuffer(4).put(0, new byte[] {1, 2, 3, 4});
    byte[] packed = new byte[3];
    WORLD.pack(MPI.slice(bytes, 2), 1, backwards, packed, 0);
    equal(packed, new byte[] {3, 2, 1});
    refused(MPI.ERR_BUFFER, "bytes -1 to 1", () -> WORLD.pack(MPI.slice(bytes, 1), 1, backwards, packed, 0));
  }

  static void bothNeighboursMayBeOneRank() throws MPIException {
    CartComm ring = WORLD.createCart(new int[] {2}, new boolean[] {true}, false);
    int[] got = new int[2];
    ring.neighborAllToAll(new int[] {10 * rank, 10 * rank + 1}, 1, MPI.INT, got, 1, MPI.INT);
    equal(got, new int[] {10 * other + 1, 10 * other});
  }

  static void freedRequestsStillComplete() throws MPIException {
    Datatype swapped = Datatype.createIndexed(new int[] {1, 1}, new int[] {1, 0}, MPI.INT);
    swapped.commit();
    IntBuffer in = MPI.newIntBuffer(2);
    WORLD.iRecv(in, 1, swapped, other, 3).free();
    WORLD.iSend(IntBuffer.wrap(new int[] {1, 2}), 2, MPI.INT, other, 3).free();
    while (in.get(0) == 0) {
      WORLD.iProbe(other, 4);
    }
    equal(in, IntBuffer.wrap(new int[] {2, 1}));
  }

  static void messagesPassToTuttisOwnApi() throws MPIException {
    double[] value = {rank == 0 ? 2.5 : 0};
    if (rank == 0) {
      WORLD.send(value, 1, MPI.DOUBLE, 1, 6);
    } else {
      WORLD.communicator().receive(Span.of(value), 0, 6);
    }
    equal(value[0], 2.5);
  }

  static void aFailedRequestAmongSeveralBecomesNull() throws MPIException {
    Intracomm comm = WORLD.dup();
    comm.setErrhandler(MPI.ERRORS_RETURN);
    WORLD.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, other, 98).free(); // It never gets a message.
    Request[] requests = {MPI.REQUEST_NULL, comm.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, other, 0)};
    comm.send(new float[1], 1, MPI.FLOAT, other, 0);
    refused(MPI.ERR_TYPE, "iRecv(int[1], from rank " + other, () -> Request.waitAny(requests));
    equal(Request.waitAny(requests), MPI.UNDEFINED);
  }

  static void aPersistentRequestOutlastsItsCommunicator() throws MPIException {
    Intracomm comm = WORLD.dup();
    IntBuffer in = MPI.newIntBuffer(1);
    Prequest[] both = {
      comm.recvInit(in, 1, MPI.INT, other, 0),
      comm.sendInit(IntBuffer.wrap(new int[] {rank + 5}), 1, MPI.INT, other, 0)
    };
    comm.free();
    Prequest.startAll(both);
    Request.waitAll(both);
    equal(in.get(0), other + 5);
    both[0].free();
    both[1].free();
  }

  static void anotherThreadMayCancelAWait() throws Exception {
    for (int round = 0; round < 10; round++) {
      Request request = WORLD.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, other, 99);
      boolean isAmongSeveral = round % 2 == 1;
      FutureTask<Status> waiter =
          new FutureTask<>(
              () -> isAmongSeveral ? Request.waitAnyStatus(new Request[] {request}) : request.waitStatus());
      new Thread(waiter).start();
      Thread.sleep(round);
      request.cancel();
      equal(waiter.get().isCancelled(), true);
    }
  }

  static void refused(int errorClass, String words, Attempt attempt) {
    try {
      attempt.run();
    } catch (MPIException e) {
      if (e.getErrorClass() == errorClass && e.getMessage().contains(words)) {
        return;
      }
      throw new AssertionError("class " + e.getErrorClass() + " where " + words + " was due", e);
    }
    throw new AssertionError("no error where " + words + " was due");
  }

  static void equal(Object actual, Object expected) {
    if (!Objects.deepEquals(actual, expected)) {
      throw new AssertionError("got and expected " + Arrays.deepToString(new Object[] {actual, expected}));
    }
  }
}
