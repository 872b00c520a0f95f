package dev.tutti.mpi.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Compares MPI's collectives on the world with Tutti's, which a duplicate of it always uses. */
public final class Vendor {
  private static final List<Op> OPS =
      List.of(Op.SUM, Op.PRODUCT, Op.MIN, Op.MAX, Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR);
  private static final int LENGTH = 3000;

  private final Communicator world;
  private final Communicator duplicate;

  private Vendor(Communicator world) {
    this.world = world;
    duplicate = world.duplicate();
  }

  public static void main(String[] args) {
    Tutti.run(comm -> new Vendor(comm).compareAll());
    Tutti.run(Vendor::messagesMoveDuringACollective);
  }

  private void compareAll() {
    for (ElementType type : ElementType.values()) {
      Span own = Span.zeros(type, LENGTH);
      fill(own.parts(), new Random(world.rank()));
      for (Op op : OPS.stream().filter(op -> op.supports(type)).toList()) {
        compare(op + " " + own, comm -> change(own, data -> comm.allreduceAsync(data, op)));
        compare(op + " from " + own, comm -> change(own, to -> comm.allreduceAsync(own, to, op)));
      }
      compare("broadcast", comm -> change(own, data -> comm.broadcastAsync(data, 1)));
      compare("alltoall", comm -> change(own, to -> comm.alltoallAsync(own, to)));
      compare("allgather", comm -> comm.allgather(own));
    }
  }

  /** Any bits for integers. Floats get NaN, zeros and small numbers, exact in any order. */
  private static void fill(Span span, Random random) {
    double[] choices = {Double.NaN, -0.0, 0.0, 1, -2, 3, 5, 7};
    for (int i = 0; i < span.length(); i++) {
      switch (span.type()) {
        case BYTE -> span.setByte(i, (byte) random.nextInt());
        case SHORT -> span.setShort(i, (short) random.nextInt());
        case INT -> span.setInt(i, random.nextInt());
        case LONG -> span.setLong(i, random.nextLong());
        case BOOLEAN -> span.setBoolean(i, random.nextBoolean());
        case CHAR -> span.setChar(i, (char) random.nextInt());
        case FLOAT, FLOAT16, BFLOAT16 ->
            span.setFloat(i, (float) choices[random.nextInt(choices.length)]);
        default -> span.setDouble(i, choices[random.nextInt(choices.length)]);
      }
    }
  }

  /** Runs a call on a copy, which is native on some ranks and an array on others. */
  private Span change(Span original, Function<Span, Request> call) {
    Span copy =
        world.rank() % 2 == 0
            ? world.allocate(original.type(), LENGTH)
            : Span.zeros(original.type(), LENGTH);
    original.copyTo(copy);
    call.apply(copy).await();
    return copy;
  }

  private void compare(String what, Function<Communicator, Span> call) {
    Span vendors = call.apply(world).parts();
    Span tuttis = call.apply(duplicate).parts();
    boolean same =
        switch (vendors.type()) {
          case FLOAT, FLOAT16, BFLOAT16 ->
              Arrays.equals(vendors.toFloatArray(), tuttis.toFloatArray());
          case DOUBLE -> Arrays.equals(vendors.toDoubleArray(), tuttis.toDoubleArray());
          default -> vendors.segment().mismatch(tuttis.segment()) < 0;
        };
    assertThat(same).as(what).isTrue();
  }

  /** Rank 1 enters the barrier only after rank 0, already in it, has taken its message. */
  private static void messagesMoveDuringACollective(Communicator comm) {
    Span data = Span.of(new int[1 << 20]);
    if (comm.rank() == 0) {
      Request received = comm.receiveAsync(data, 1, 0);
      comm.barrier();
      assertThat(received.await().count()).isEqualTo(data.length());
    } else {
      if (comm.rank() == 1) {
        comm.send(data, 0, 0);
      }
      comm.barrier();
    }
  }
}
