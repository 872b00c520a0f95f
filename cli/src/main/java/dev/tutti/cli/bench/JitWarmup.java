package dev.tutti.cli.bench;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Uses every span kind, element type and op, so that the JIT compiles the library for all of them,
 * as it does in a large program.
 */
final class JitWarmup {
  private static final List<Op> OPS =
      List.of(
          Op.SUM,
          Op.PRODUCT,
          Op.MIN,
          Op.MAX,
          Op.BIT_AND,
          Op.BIT_OR,
          Op.BIT_XOR,
          Op.LOGICAL_AND,
          Op.LOGICAL_OR,
          Op.LOGICAL_XOR,
          Op.MIN_LOC,
          Op.MAX_LOC,
          Op.ofInts("first", (left, _) -> left),
          Op.ofLongs("first", (left, _) -> left),
          Op.ofFloats("first", (left, _) -> left),
          Op.ofDoubles("first", (left, _) -> left));
  private static final int LONG_BYTES = 64 << 10;
  private static final List<Integer> SIZES_IN_BYTES = List.of(16, 1 << 10, LONG_BYTES);

  private record Pair(Span in, Span out) {}

  private final Communicator comm;
  private final List<Pair> pairs = new ArrayList<>();

  JitWarmup(Communicator comm, Arena arena) {
    this.comm = comm;
    for (ElementType type : ElementType.values()) {
      List<Span> inputs = everyKind(type, arena);
      List<Span> outputs = everyKind(type, arena);
      for (int bytes : SIZES_IN_BYTES) {
        int length = bytes / type.bytes();
        for (int kind = 0; kind < inputs.size(); kind++) {
          pairs.add(
              new Pair(inputs.get(kind).slice(0, length), outputs.get(kind).slice(0, length)));
        }
      }
    }
  }

  void playOnce() {
    int next = (comm.rank() + 1) % comm.size();
    int previous = Math.floorMod(comm.rank() - 1, comm.size());
    for (Pair pair : pairs) {
      for (Op op : OPS) {
        if (op.supports(pair.in().type())) {
          comm.allreduce(pair.in(), pair.out(), op);
        }
      }
      comm.sendReceive(pair.in(), next, 0, pair.out(), previous, 0);
      if (comm.rank() == 0) {
        comm.send(pair.in(), 1, 0);
      } else if (comm.rank() == 1) {
        comm.receive(pair.out(), 0, 0);
      }
      comm.broadcast(pair.out(), 0);
      long even = pair.in().length() / comm.size() * comm.size();
      comm.alltoall(pair.in().slice(0, even), pair.out().slice(0, even));
    }
  }

  private List<Span> everyKind(ElementType type, Arena arena) {
    int length = LONG_BYTES / type.bytes();
    return List.of(
        Span.zeros(type, length),
        Span.of(MemorySegment.ofArray(new long[LONG_BYTES / Long.BYTES]), type),
        Span.of(arena.allocate(LONG_BYTES, Long.BYTES), type),
        Span.of(ByteBuffer.allocateDirect(LONG_BYTES).order(ByteOrder.nativeOrder()), type),
        comm.allocate(type, length),
        Span.zeros(type, 2L * length).strided(length / 4, 4, 8));
  }
}
