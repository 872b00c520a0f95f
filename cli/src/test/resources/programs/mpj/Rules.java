import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import mpi.*;

/** Where Tutti does better than MPJ Express. It throws at the first fault, on two ranks. */
public class Rules {
  record Forbidden() implements Serializable {}

  static int rank;
  static int other;
  static Intracomm world = MPI.COMM_WORLD;

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    rank = world.Rank();
    other = 1 - rank;
    badBuffersThrow();
    theStandardWins();
    objectsAreCheckedBeforeTheyAreStored();
    if (ObjectInputFilter.Config.getSerialFilter() != null) {
      refused("filter status: REJECTED", () -> swap(new Object[] {new Forbidden()}, new Object[1]));
    }
    objectsAreReducedInOrder();
    aPackedBufferGrows();
    habitsFromTheOriginalStillWork();
    MPI.Finalize();
    System.out.println("rank " + rank + " is content");
  }

  static void badBuffersThrow() {
    int[] four = new int[4];
    refused(
        "Send on rank " + rank + ": the call's 3 items of int need elements 2 to 4 of the buffer, but it is int[4]",
        () -> world.Send(four, 2, 3, MPI.INT, other, 0));
    refused("the offset -1", () -> world.Irecv(four, -1, 1, MPI.INT, other, 0));
    refused("the count -2", () -> world.Bcast(four, 0, -2, MPI.INT, 0));
    refused("is a int[], but the datatype needs an array of doubles", () -> world.Send(four, 0, 1, MPI.DOUBLE, other, 0));
    refused("array of objects", () -> world.Send("text", 0, 1, MPI.OBJECT, other, 0));
    refused("cannot be serialised", () -> world.Send(new Object[] {new Object()}, 0, 1, MPI.OBJECT, other, 0));
    refused("destination 2 is outside 0..1", () -> world.Send(four, 0, 1, MPI.INT, 2, 0));
    refused("counts has 1 entries, but needs 2", () -> world.Reduce_scatter(four, 0, four, 0, new int[1], MPI.INT, MPI.SUM));
    refused("intercommunicators", () -> world.Create_intercomm(world, 0, 0, 0));
  }

  static void theStandardWins() {
    int[] sums = {9, 9, 9};
    world.Allreduce(new int[] {0, 1, 2}, 1, sums, 1, 1, MPI.INT, MPI.SUM);
    equal(sums, new int[] {9, 2, 9});
    world.Allreduce(new int[] {rank + 1}, 0, sums, 0, 1, MPI.INT, MPI.BXOR);
    equal(sums[0], 3);
    int[] gathered = new int[5];
    world.Allgather(new int[] {1, 2, 0, 3, 4}, 0, 1, Datatype.Hvector(2, 1, 3, MPI.INT), gathered, 1, 2, MPI.INT);
    equal(gathered, new int[] {0, 1, 3, 1, 3});
    equal(world.group.Size(), 2);
    equal(world.Split(rank == 0 ? MPI.UNDEFINED : 0, 0) == null, rank == 0);
    Request never = world.Irecv(sums, 0, 1, MPI.INT, other, 77);
    never.Cancel();
    equal(never.Wait().Test_cancelled(), true);
    equal(Request.Waitany(new Request[] {never, null}).index, MPI.UNDEFINED);
    Datatype bounds = Datatype.Struct(new int[] {1, 1}, new int[] {-1, 5}, new Datatype[] {MPI.LB, MPI.UB});
    Datatype padded = Datatype.Struct(new int[] {1, 2}, new int[] {0, 0}, new Datatype[] {bounds, MPI.LONG});
    equal(new int[] {padded.Lb(), padded.Ub(), padded.Size()}, new int[] {-1, 5, 2});
  }

  static void objectsAreCheckedBeforeTheyAreStored() {
    String[] kept = {"a", "b"};
    refused("has a java.lang.Integer, but the buffer holds java.lang.String", () -> swap(new Object[] {"x", 1}, kept));
    refused("has 3 objects, but there is room for 2", () -> swap(new Object[3], kept));
    equal(kept, new String[] {"a", "b"});
    refused("but the span is int[99]", () ->
        world.Sendrecv(kept, 0, 1, MPI.OBJECT, other, 0, new int[99], 0, 99, MPI.INT, other, 0));
  }

  static void objectsAreReducedInOrder() {
    Op join =
        new Op(
            new User_function() {
              @Override
              public void Call(Object in, int from, Object inOut, int to, int count, Datatype type) {
                for (int i = 0; i < count; i++) {
                  ((String[]) inOut)[to + i] = ((String[]) in)[from + i] + ((String[]) inOut)[to + i];
                }
              }
            },
            false);
    String[] own = {"a" + rank, "b" + rank};
    String[] result = new String[2];
    world.Allreduce(own, 0, result, 0, 2, MPI.OBJECT, join);
    equal(result, new String[] {"a0a1", "b0b1"});
    world.Scan(own, 1, result, 0, 1, MPI.OBJECT, join);
    equal(result[0], rank == 0 ? "b0" : "b0b1");
    world.Reduce_scatter(own, 0, result, 1, new int[] {1, 1}, MPI.OBJECT, join);
    equal(result[1], rank == 0 ? "a0a1" : "b0b1");
  }

  static void aPackedBufferGrows() {
    mpjbuf.Buffer out = new mpjbuf.Buffer(1);
    int end = world.Pack(new String[] {"from " + rank}, 0, 1, MPI.OBJECT, out, 0);
    end = world.Pack(new boolean[] {false, true}, 1, 1, MPI.BOOLEAN, out, end);
    mpjbuf.Buffer in = new mpjbuf.Buffer(1);
    world.Sendrecv(out, 0, end, MPI.PACKED, other, 0, in, 0, end, MPI.PACKED, other, 0);
    String[] text = new String[1];
    boolean[] flag = new boolean[1];
    equal(world.Unpack(in, world.Unpack(in, 0, text, 0, 1, MPI.OBJECT), flag, 0, 1, MPI.BOOLEAN), end);
    equal(text[0] + flag[0], "from " + other + true);
  }

  static void habitsFromTheOriginalStillWork() {
    int[] reused = new int[100_000];
    Request sending = world.Isend(reused, 0, reused.length, MPI.INT, other, 8);
    Arrays.fill(reused, 1);
    Status seen = world.Probe(other, 8);
    equal(seen.count, reused.length);
    world.Recv(reused, 0, seen.numEls, MPI.INT, other, 8);
    sending.Wait();
    equal(Arrays.stream(reused).sum(), 0);
  }

  static void swap(Object[] send, Object[] receive) {
    world.Sendrecv(send, 0, send.length, MPI.OBJECT, other, 0, receive, 0, receive.length, MPI.OBJECT, other, 0);
  }

  static void refused(String words, Runnable attempt) {
    try {
      attempt.run();
    } catch (MPIException e) {
      if (e.getMessage().contains(words)) {
        return;
      }
      throw new AssertionError(words + " was due", e);
    }
    throw new AssertionError("no error where " + words + " was due");
  }

  static void equal(Object actual, Object expected) {
    if (!Objects.deepEquals(actual, expected)) {
      throw new AssertionError("got and expected " + Arrays.deepToString(new Object[] {actual, expected}));
    }
  }
}
