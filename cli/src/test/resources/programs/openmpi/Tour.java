import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.*;

/** Prints what each family of calls gives on four ranks, which is the same on Open MPI's own jar. */
public class Tour {
  // Each rank must have its own.
  static int rank;
  static int size;
  static int next;
  static int previous;
  static final Intracomm WORLD = MPI.COMM_WORLD;

  public static void main(String[] args) throws Exception {
    show("level", MPI.InitThread(args, MPI.THREAD_SERIALIZED) >= MPI.THREAD_SERIALIZED);
    rank = WORLD.getRank();
    size = WORLD.getSize();
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    modes();
    requests();
    probes();
    datatypes();
    structs();
    movingCollectives();
    asynchronousCollectives();
    reductions();
    groups();
    grids();
    graphs();
    errors();
    MPI.Finalize();
    show("finalized", MPI.isFinalized());
  }

  static void modes() throws MPIException {
    MPI.attachBuffer(new byte[1 << 16]);
    IntBuffer in = MPI.newIntBuffer(8);
    Request[] receives = new Request[8];
    for (int tag = 0; tag < 8; tag++) {
      receives[tag] = WORLD.iRecv(MPI.slice(in, tag), 1, MPI.INT, previous, tag);
    }
    WORLD.barrier();
    WORLD.send(ints(1, 0), 1, MPI.INT, next, 0);
    WORLD.bSend(ints(1, 1), 1, MPI.INT, next, 1);
    WORLD.sSend(ints(1, 2), 1, MPI.INT, next, 2);
    WORLD.rSend(ints(1, 3), 1, MPI.INT, next, 3);
    Request.waitAll(
        new Request[] {
          WORLD.iSend(direct(ints(1, 4)), 1, MPI.INT, next, 4),
          WORLD.ibSend(direct(ints(1, 5)), 1, MPI.INT, next, 5),
          WORLD.isSend(direct(ints(1, 6)), 1, MPI.INT, next, 6),
          WORLD.irSend(direct(ints(1, 7)), 1, MPI.INT, next, 7)
        });
    Status[] statuses = Request.waitAllStatus(receives);
    show("modes", in, statuses[5].getSource(), statuses[5].getTag(), MPI.detachBuffer().length);

    char[] text = ("rank" + rank).toCharArray();
    WORLD.sendRecvReplace(text, text.length, MPI.CHAR, next, 0, previous, 0);
    Status nobody = WORLD.recv(text, 1, MPI.CHAR, MPI.PROC_NULL, 0);
    show("replace", new String(text), nobody.getSource(), nobody.getTag(), nobody.getCount(MPI.CHAR));

    IntBuffer positioned = direct(ints(4, 0));
    positioned.position(2);
    int[] got = new int[2];
    WORLD.sendRecv(positioned, 2, MPI.INT, next, 0, got, 2, MPI.INT, previous, 0);
    show("position", got);
  }

  static void requests() throws MPIException {
    IntBuffer out = MPI.newIntBuffer(1);
    IntBuffer in = MPI.newIntBuffer(1);
    Prequest[] both = {
      WORLD.recvInit(in, 1, MPI.INT, previous, 9), WORLD.sSendInit(out, 1, MPI.INT, next, 9)
    };
    for (int round = 0; round < 4; round++) {
      out.put(0, 10 * rank + round);
      Prequest.startAll(both);
      int done = 0;
      while (done < 2) {
        done +=
            switch (round) {
              case 0 -> Request.waitAny(both) == MPI.UNDEFINED ? 0 : 1;
              case 1 -> Request.waitSome(both).length;
              case 2 -> Request.testSome(both).length;
              default -> Request.testAll(both) ? 2 : 0;
            };
      }
      show("persistent", round, in, Request.waitAny(both), Request.waitSome(both), both[0].isNull());
    }
    both[0].free();
    both[1].free();
    Request never = WORLD.iRecv(in, 1, MPI.INT, MPI.ANY_SOURCE, 77);
    boolean isEarly = never.test();
    never.cancel();
    show("cancel", isEarly, never.waitStatus().isCancelled(), never.isNull(), both[0].isNull());
  }

  static void probes() throws MPIException {
    Request first = WORLD.iSend(direct(ints(rank + 1, 0)), rank + 1, MPI.INT, next, 1);
    Request second = WORLD.iSend(direct(ints(2, 50)), 2, MPI.INT, next, 2);
    Status seen = WORLD.probe(previous, MPI.ANY_TAG);
    Message message = new Message();
    int[] taken = new int[message.mProbe(previous, MPI.ANY_TAG, WORLD).getCount(MPI.INT)];
    int[] later = new int[2];
    WORLD.recv(later, 2, MPI.INT, previous, MPI.ANY_TAG);
    message.mRecv(taken, taken.length, MPI.INT);
    first.waitFor();
    second.waitFor();
    show("probes", seen.getTag(), seen.getCount(MPI.DOUBLE), taken, later, message.isNull());
    show("nothing", WORLD.iProbe(MPI.ANY_SOURCE, 78), message.imProbe(previous, 78, WORLD));
  }

  static void datatypes() throws MPIException {
    Datatype column = Datatype.createVector(3, 1, 4, MPI.INT);
    Datatype[] types = {
      column,
      Datatype.createResized(column, 0, Integer.BYTES),
      Datatype.createIndexed(new int[] {2, 1}, new int[] {5, 1}, MPI.INT),
      Datatype.createHVector(2, 1, 52, column),
      Datatype.createHIndexed(new int[] {1, 2}, new int[] {40, 4}, MPI.INT),
      Datatype.createContiguous(2, column)
    };
    for (Datatype type : types) {
      type.commit();
      int count = 2 * type.getSize();
      IntBuffer flat = MPI.newIntBuffer(count);
      IntBuffer spread = MPI.newIntBuffer(64);
      WORLD.sendRecv(direct(ints(64, 0)), 2, type, next, 0, flat, count, MPI.INT, previous, 0);
      Status status = WORLD.sendRecv(flat, count - 1, MPI.INT, next, 0, spread, 2, type, previous, 0);
      show("type", type.getLb(), type.getExtent(), type.getTrueExtent(), flat, spread);
      show("partial", status.getCount(type), status.getElements(type));
    }
    IntBuffer transposed = MPI.newIntBuffer(12);
    WORLD.allGather(direct(ints(3, 0)), 3, MPI.INT, transposed, 1, types[1]);
    show("transposed", transposed);

    byte[] packed = new byte[WORLD.packSize(1, column) + WORLD.packSize(1, MPI.INT)];
    int end = WORLD.pack(direct(ints(12, 0)), 1, column, packed, 0);
    end = WORLD.pack(new int[] {-1}, 1, MPI.INT, packed, end);
    int[] typed = new int[4];
    WORLD.sendRecv(packed, end, MPI.PACKED, next, 0, typed, 4, MPI.INT, previous, 0);
    WORLD.sendRecv(typed, 4, MPI.INT, next, 0, packed, end, MPI.PACKED, previous, 0);
    int[] unpacked = new int[3];
    show("packed", end, typed, WORLD.unpack(packed, 4, unpacked, 3, MPI.INT), unpacked);
  }

  static final class Particle extends Struct {
    final int mass = addDouble();
    final int cell = addInt(2);
    final int kind = addShort();

    @Override
    protected View newData() {
      return new View();
    }

    final class View extends Struct.Data {
      void fill(int seed) {
        putDouble(mass, seed / 4.0);
        putInt(cell, 1, seed);
        putShort(kind, (short) -seed);
      }

      @Override
      public String toString() {
        return getDouble(mass) + "/" + getInt(cell, 1) + "/" + getShort(kind);
      }
    }
  }

  static void structs() throws MPIException {
    Particle particle = new Particle();
    ByteBuffer all = MPI.newByteBuffer(size * particle.getExtent());
    particle.<Particle.View>getData(all, rank).fill(rank + 1);
    WORLD.allGather(all, 1, particle.getType());
    Particle.View view = particle.getData(all, next);
    show("struct", particle.getExtent(), particle.getType().getSize(), view);

    ByteBuffer pair = MPI.newByteBuffer(MPI.doubleInt.getExtent());
    DoubleInt.Data own = MPI.doubleInt.getData(pair);
    for (Op op : new Op[] {MPI.MINLOC, MPI.MAXLOC}) {
      own.putValue(rank % 2 - 0.5);
      own.putIndex(10 - rank);
      WORLD.allReduce(pair, 1, MPI.DOUBLE_INT, op);
      show("location", own.getValue(), own.getIndex());
    }
    DoubleBuffer number = MPI.newDoubleBuffer(2).put(0, rank).put(1, 1);
    WORLD.allReduce(number, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    show("complex", DoubleComplex.get(number).getReal(), DoubleComplex.get(number).getImag());
  }

  static final int[] COUNTS = {1, 0, 3, 2};
  static final int[] PLACES = {7, 0, 3, 0};

  static void movingCollectives() throws MPIException {
    byte[] text = rank == 2 ? "short".getBytes() : "-------".getBytes();
    WORLD.bcast(text, text.length, MPI.BYTE, 2);
    show("bcast", new String(text));
    IntBuffer all = MPI.newIntBuffer(8);
    WORLD.gather(ints(2, 0), 2, MPI.INT, rank == 1 ? all : null, 2, MPI.INT, 1);
    show("gather", all);
    WORLD.gatherv(ints(3, 50), COUNTS[rank], MPI.INT, all, COUNTS, PLACES, MPI.INT, 1);
    show("gatherv", all);
    IntBuffer own = MPI.newIntBuffer(3);
    WORLD.scatterv(all, COUNTS, PLACES, MPI.INT, own, COUNTS[rank], MPI.INT, 1);
    show("scatterv", own);
    IntBuffer inPlace = direct(ints(8, 0));
    WORLD.scatter(inPlace, 2, MPI.INT, 3);
    WORLD.gather(inPlace, 2, MPI.INT, 2);
    show("in place", inPlace);
    WORLD.allGatherv(inPlace, COUNTS, PLACES, MPI.INT);
    show("allgatherv", inPlace);
    WORLD.allToAll(direct(ints(8, 0)), 2, MPI.INT, all, 2, MPI.INT);
    show("alltoall", all);
  }

  static void asynchronousCollectives() throws MPIException {
    int[] own = {COUNTS[rank], COUNTS[rank], COUNTS[rank], COUNTS[rank]};
    IntBuffer uneven = MPI.newIntBuffer(12);
    IntBuffer mixed = MPI.newIntBuffer(8);
    IntBuffer sum = MPI.newIntBuffer(2);
    Datatype two = Datatype.createContiguous(2, MPI.INT);
    two.commit();
    int[] ones = {1, 1, 1, 1};
    int[] twos = {2, 2, 2, 2};
    Datatype[] plain = {MPI.INT, MPI.INT, MPI.INT, MPI.INT};
    IntBuffer source = direct(ints(8, 0));
    // Open MPI's jar crashes in the asynchronous form of this one.
    WORLD.allToAllw(
        source, ones, new int[] {0, 8, 16, 24}, new Datatype[] {two, two, two, two},
        mixed, twos, new int[] {24, 16, 8, 0}, plain);
    Request.waitAll(
        new Request[] {
          WORLD.iBarrier(),
          WORLD.iAllToAllv(source, COUNTS, PLACES, MPI.INT, uneven, own, new int[] {9, 6, 3, 0}, MPI.INT),
          WORLD.iAllReduce(source, sum, 2, MPI.INT, MPI.SUM)
        });
    show("asynchronous", uneven, mixed, sum);
  }

  static void reductions() throws MPIException {
    Op[] ops = {
      MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX, MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR, MPI.LXOR
    };
    for (Op op : ops) {
      long[] values = {rank, 7 - 2 * rank};
      WORLD.allReduce(values, 2, MPI.LONG, op);
      char[] letters = {(char) (rank + 3)};
      WORLD.allReduce(letters, 1, MPI.CHAR, op);
      show("op", Arrays.toString(values), (int) letters[0]);
    }
    boolean[] flags = {rank == 1, rank > 1};
    WORLD.allReduce(flags, 2, MPI.BOOLEAN, MPI.LXOR);
    show("flags", Arrays.toString(flags));

    Datatype digits = Datatype.createContiguous(2, MPI.INT);
    digits.commit();
    int[] own = IntStream.range(0, 12).map(i -> i % 2 == 0 ? rank + 1 + i / 2 : 10).toArray();
    IntBuffer result = MPI.newIntBuffer(6);
    WORLD.reduce(direct(own), result, 3, digits, join(), 2);
    show("reduce", result);
    WORLD.scan(direct(own), result, 3, digits, join());
    show("scan", result);
    WORLD.exScan(direct(own), result, 2, MPI.INT, MPI.PROD);
    show("exscan", result);
    WORLD.reduceScatter(direct(own), result, COUNTS, MPI.INT, MPI.MAX);
    show("reduce-scatter", result.slice(0, COUNTS[rank]));
    IntBuffer blocks = direct(ints(8, 0));
    WORLD.reduceScatterBlock(blocks, 2, MPI.INT, MPI.SUM);
    show("block", blocks.get(0), blocks.get(1));
    IntBuffer local = direct(5, 10);
    Comm.reduceLocal(direct(own), local, 1, digits, join());
    Comm.reduceLocal(direct(1, 1), local, 2, MPI.INT, MPI.SUM);
    show("local", local);
  }

  /**
   * Joins the digits of items that are a number and a power of ten. Each call gets a new op, because
   * Open MPI's jar can crash when one is used again.
   */
  static Op join() {
    return new Op(
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype type) {
            int[] left = (int[]) in;
            int[] right = (int[]) inOut;
            for (int i = 0; i < 2 * count; i += 2) {
              right[i] += left[i] * right[i + 1];
              right[i + 1] *= left[i + 1];
            }
          }
        },
        false);
  }

  static void groups() throws MPIException {
    Group all = WORLD.getGroup();
    Group odd = all.rangeIncl(new int[][] {{3, 0, -2}});
    Group low = all.excl(new int[] {2, 3});
    int[] ranks = {0, 1, 2, 3, MPI.PROC_NULL};
    show("groups", Group.translateRanks(all, ranks, Group.union(odd, low)), odd.getRank());
    show("sets", Group.intersection(odd, low).getSize(), Group.compare(Group.difference(low, all), MPI.GROUP_EMPTY));
    Intracomm made = WORLD.create(odd);
    Intracomm among = odd.getRank() == MPI.UNDEFINED ? made : WORLD.createGroup(odd, 0);
    Intracomm reversed = WORLD.split(0, -rank);
    show("made", made.isNull() ? null : Comm.compare(made, among), Comm.compare(WORLD, reversed));
    show("left out", WORLD.split(rank == 0 ? MPI.UNDEFINED : 1, 0).isNull());
    show("host", WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL).getSize());
    int key = Comm.createKeyval();
    reversed.setAttr(key, "kept");
    Intracomm copy = reversed.iDup();
    copy.getRequest().waitFor();
    reversed.deleteAttr(key);
    show("attributes", copy.getAttr(key), reversed.getAttr(key), copy.getRank(), WORLD.getName());
    copy.free();
    Info info = new Info();
    info.set("b", "1");
    info.set("a", "2");
    show("info", info.dup().getKey(1), info.get("b"), info.get("c"), copy.isNull());
  }

  static void grids() throws MPIException {
    int[] extents = new int[2];
    CartComm.createDims(size, extents);
    CartComm grid = WORLD.createCart(extents, new boolean[] {false, false}, false);
    ShiftParms shift = grid.shift(0, 1);
    CartComm row = grid.sub(new boolean[] {false, true});
    show("grid", grid.getCoords(rank), shift.getRankSource(), shift.getRankDest(), row.getRank());
    IntBuffer around = direct(-1, -1, -1, -1);
    grid.neighborAllToAll(direct(ints(4, 0)), 1, MPI.INT, around, 1, MPI.INT);
    show("neighbours", around, grid.dup().getTopology());
    CartComm ring = WORLD.createCart(new int[] {3}, new boolean[] {true}, false);
    if (!ring.isNull()) {
      ring.iNeighborAllGather(direct(rank), 1, MPI.INT, around, 1, MPI.INT).waitFor();
      show("ring", around, ring.getRank(new int[] {-1}), ring.getTopo().getPeriod(0));
    }
  }

  static void graphs() throws MPIException {
    GraphComm star = WORLD.createGraph(new int[] {3, 4, 5, 6}, new int[] {3, 1, 2, 0, 0, 0}, false);
    IntBuffer around = MPI.newIntBuffer(3);
    star.neighborAllGather(direct(rank + 10), 1, MPI.INT, around, 1, MPI.INT);
    show("graph", star.getNeighbors(rank), around, star.getDims().getEdgeCount());
    // Each rank lists the edge that leaves the next one.
    GraphComm ring =
        WORLD.createDistGraph(
            new int[] {next}, new int[] {1}, new int[] {(next + 1) % size}, new int[] {rank + 5}, MPI.INFO_NULL, false);
    DistGraphNeighbors edges = ring.getDistGraphNeighbors();
    ring.neighborAllToAllv(direct(ints(3, 0)), new int[] {2}, new int[] {1}, MPI.INT, around, new int[] {2}, new int[] {0}, MPI.INT);
    show("distributed", edges.getSource(0), edges.getSourceWeight(0), edges.getDestinationWeight(0), around);
  }

  interface Attempt {
    void run() throws MPIException;
  }

  static void errors() throws MPIException {
    Intracomm comm = WORLD.dup();
    comm.setErrhandler(MPI.ERRORS_RETURN);
    IntBuffer two = MPI.newIntBuffer(2);
    Attempt[] attempts = {
      () -> comm.send(two, -1, MPI.INT, 0, 0),
      () -> comm.send(two, 1, MPI.INT, size, 0),
      () -> comm.send(two, 1, MPI.INT, 0, -5),
      () -> comm.bcast(two, 1, MPI.INT, size),
      () -> comm.allReduce(two, 1, MPI.FLOAT, MPI.BAND),
      () -> comm.send(two, 1, Datatype.createContiguous(2, MPI.INT), 0, 0),
      () -> comm.sendRecv(direct(1, 2), 2, MPI.INT, next, 0, two, 1, MPI.INT, previous, 0)
    };
    for (Attempt attempt : attempts) {
      try {
        attempt.run();
        show("error", "none");
      } catch (MPIException e) {
        show("error", e.getErrorClass());
      }
    }
  }

  static int[] ints(int count, int first) {
    return IntStream.range(first, first + count).map(i -> 100 * rank + i).toArray();
  }

  static IntBuffer direct(int... values) {
    return MPI.newIntBuffer(values.length).put(0, values);
  }

  static int lines;

  static void show(String what, Object... values) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof IntBuffer buffer) {
        values[i] = IntStream.range(0, buffer.capacity()).map(buffer::get).toArray();
      }
    }
    System.out.println(String.format("%d %03d %s %s", rank, lines++, what, Arrays.deepToString(values)));
  }
}
