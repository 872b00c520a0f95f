import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.*;

/** Prints what each family of calls gives on four ranks, which is the same on MPJ Express. */
public class Tour {
  record Word(String text) implements Serializable {}

  // Each rank must have its own.
  static int rank;
  static int size;
  static int next;
  static int previous;
  static Intracomm world;

  public static void main(String[] args) throws Exception {
    rank = Integer.parseInt(args[0]);
    String[] own = MPI.Init(args);
    world = MPI.COMM_WORLD;
    size = world.Size();
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    show("arguments", args, own, world.Rank());
    modes();
    requests();
    datatypes();
    objects();
    collectives();
    reductions();
    groups();
    topologies();
    MPI.Finalize();
  }

  static void modes() {
    MPI.Buffer_attach(ByteBuffer.allocateDirect(1 << 16));
    int[] in = new int[8];
    int[] out = ints(8);
    Request[] receives = new Request[8];
    for (int tag = 0; tag < 8; tag++) {
      receives[tag] = world.Irecv(in, tag, 1, MPI.INT, previous, tag);
    }
    world.Barrier();
    world.Send(out, 7, 1, MPI.INT, next, 0);
    world.Bsend(out, 6, 1, MPI.INT, next, 1);
    world.Ssend(out, 5, 1, MPI.INT, next, 2);
    world.Rsend(out, 4, 1, MPI.INT, next, 3);
    world.Isend(out, 3, 1, MPI.INT, next, 4).Wait();
    world.Ibsend(out, 2, 1, MPI.INT, next, 5).Wait();
    world.Issend(out, 1, 1, MPI.INT, next, 6).Wait();
    world.Irsend(out, 0, 1, MPI.INT, next, 7).Wait();
    Status[] statuses = Request.Waitall(receives);
    show("modes", in, statuses[5].source, statuses[5].tag, receives[0].Is_null());
    world.Sendrecv_replace(in, 2, 3, MPI.INT, next, 0, previous, 0);
    show("replace", in);
    MPI.Buffer_detach();
  }

  static void requests() {
    int[] out = new int[1];
    int[] in = new int[1];
    Prequest receive = world.Recv_init(in, 0, 1, MPI.INT, previous, 9);
    Prequest send = world.Send_init(out, 0, 1, MPI.INT, next, 9);
    for (int round = 0; round < 2; round++) {
      out[0] = 10 * rank + round;
      Prequest.Startall(new Prequest[] {receive, send});
      receive.Wait();
      send.Wait();
      show("persistent", in);
    }
    Request sending = world.Isend(new double[rank + 1], 0, rank + 1, MPI.DOUBLE, next, 4);
    Status seen = world.Probe(previous, MPI.ANY_TAG);
    double[] room = new double[8];
    Request[] one = {MPI.REQUEST_NULL, world.Irecv(room, 0, 8, MPI.DOUBLE, MPI.ANY_SOURCE, 4)};
    Status got = Request.Waitany(one);
    sending.Wait();
    show("probe", seen.tag, seen.Get_count(MPI.DOUBLE), got.index, got.source, got.Get_count(MPI.DOUBLE));
  }

  static void datatypes() {
    Datatype column = Datatype.Vector(3, 1, 4, MPI.INT);
    Datatype[] types = {
      column,
      Datatype.Indexed(new int[] {2, 1}, new int[] {1, 5}, MPI.INT),
      Datatype.Hvector(3, 1, 5, MPI.INT),
      Datatype.Contiguous(3, MPI.INT)
    };
    for (Datatype type : types) {
      type.Commit();
      int[] flat = new int[type.Size()];
      int[] spread = new int[16];
      world.Sendrecv(ints(16), 2, 1, type, next, 0, flat, 0, flat.length, MPI.INT, previous, 0);
      world.Sendrecv(flat, 0, flat.length, MPI.INT, next, 0, spread, 1, 1, type, previous, 0);
      show("type", type.Lb(), type.Ub(), type.Extent(), flat, spread);
    }
  }

  static void objects() {
    Word[] words = new Word[rank + 1];
    Arrays.setAll(words, i -> new Word(rank + ":" + i));
    Request sending = world.Isend(words, 0, words.length, MPI.OBJECT, next, 5);
    Word[] got = new Word[1 + world.Probe(previous, 5).Get_count(MPI.OBJECT)];
    world.Recv(got, 1, got.length - 1, MPI.OBJECT, previous, 5);
    sending.Wait();
    show("objects", (Object) got);
    int[][] rows = rank == 1 ? new int[][] {{0}, {1, 1}, {2}, {}} : new int[4][];
    int[][] row = new int[1][];
    world.Scatter(rows, 0, 1, MPI.OBJECT, row, 0, 1, MPI.OBJECT, 1);
    world.Allgather(row, 0, 1, MPI.OBJECT, rows, 0, 1, MPI.OBJECT);
    world.Bcast(words, 0, 1, MPI.OBJECT, 3);
    show("rows", row, rows, words);
  }

  static final int[] COUNTS = {1, 1, 3, 2};
  static final int[] PLACES = {0, 1, 2, 5};

  static void collectives() {
    int[] data = ints(9);
    world.Bcast(data, 1, 2, MPI.INT, 2);
    show("bcast", data);
    int[] all = new int[9];
    world.Gather(ints(3), 1, 2, MPI.INT, all, 0, 2, MPI.INT, 0);
    show("gather", rank == 0 ? all : null);
    world.Scatter(data, 0, 2, MPI.INT, data, 0, 2, MPI.INT, 0);
    show("aliased scatter", data[0], data[1]);
    all = new int[7];
    world.Allgatherv(ints(3), 0, COUNTS[rank], MPI.INT, all, 0, COUNTS, PLACES, MPI.INT);
    int[] own = new int[3];
    world.Scatterv(ints(7), 0, COUNTS, PLACES, MPI.INT, own, 0, COUNTS[rank], MPI.INT, 3);
    int[] turned = new int[4];
    world.Alltoall(ints(4), 0, 1, MPI.INT, turned, 0, 1, MPI.INT);
    show("uneven", all, own, turned);
  }

  static void reductions() {
    for (Op op : new Op[] {MPI.SUM, MPI.PROD, MPI.MIN, MPI.MAX, MPI.BAND}) {
      long[] result = new long[2];
      world.Allreduce(new long[] {rank + 1, 7 - 2 * rank}, 0, result, 0, 2, MPI.LONG, op);
      show("op", result);
    }
    boolean[] flags = new boolean[2];
    world.Allreduce(new boolean[] {rank == 1, false}, 0, flags, 0, 2, MPI.BOOLEAN, MPI.LOR);
    double[] pair = new double[2];
    world.Reduce(new double[] {(rank * 3) % 4, rank}, 0, pair, 0, 1, MPI.DOUBLE2, MPI.MAXLOC, 0);
    int[] prefix = new int[2];
    world.Scan(ints(2), 0, prefix, 0, 2, MPI.INT, MPI.SUM);
    show("reduced", flags, rank == 0 ? pair : null, prefix);
  }

  static void groups() {
    Group all = world.Group();
    Group odd = all.Incl(new int[] {3, 1});
    Group low = all.Excl(new int[] {2, 3});
    show("groups", Group.Translate_ranks(all, new int[] {0, 1, 2, 3}, odd), Group.Union(odd, low).Size(), odd.Rank());
    Intracomm half = world.Split(rank % 2, rank);
    Intracomm copy = (Intracomm) world.clone();
    show("communicators", half.Rank(), half.Size(), Comm.Compare(world, copy), Comm.Compare(world, half));
  }

  static void topologies() {
    Cartcomm grid = world.Create_cart(new int[] {2, 2}, new boolean[] {true, false}, false);
    ShiftParms shift = grid.Shift(0, 1);
    show("grid", grid.Coords(rank), grid.Get().dims, grid.Rank(new int[] {1, 0}), shift.rank_source, shift.rank_dest);
    Graphcomm star = world.Create_graph(new int[] {3, 4, 5, 6}, new int[] {3, 1, 2, 0, 0, 0}, false);
    show("graph", star.Neighbours(rank), star.Topo_test(), grid.Topo_test());
  }

  static int[] ints(int count) {
    return IntStream.range(0, count).map(i -> 100 * rank + i).toArray();
  }

  static int lines;

  static void show(String what, Object... values) {
    System.out.println(String.format("%d %03d %s %s", rank, lines++, what, Arrays.deepToString(values)));
  }
}
