package dev.tutti.properties.collectives;

import dev.tutti.Codec;
import dev.tutti.ElementType;
import dev.tutti.properties.support.ModelOp;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/**
 * One collective call, for any number of ranks.
 *
 * @param items the length of the data or of a block, in items; for uneven calls, the greatest
 * @param seed decides the values, the uneven counts, and each rank's kinds of span
 */
record Case(
    Kind kind,
    ElementType type,
    ModelOp op,
    int items,
    int root,
    boolean async,
    boolean inPlace,
    long seed) {
  enum Kind {
    BROADCAST,
    GATHER,
    GATHERV,
    SCATTER,
    SCATTERV,
    ALLGATHER,
    ALLGATHERV,
    ALLTOALL,
    ALLTOALLV,
    REDUCE,
    ALLREDUCE,
    SCAN,
    EXCLUSIVE_SCAN,
    REDUCE_SCATTER,
    REDUCE_SCATTERV;

    boolean isUneven() {
      return name().endsWith("V");
    }
  }

  static final Codec<Case> CODEC =
      Codec.of(
          (call, out) -> {
            out.writeUTF(call.kind.name());
            out.writeUTF(call.type.name());
            out.writeUTF(call.op.name());
            out.writeInt(call.items);
            out.writeInt(call.root);
            out.writeBoolean(call.async);
            out.writeBoolean(call.inPlace);
            out.writeLong(call.seed);
          },
          in ->
              new Case(
                  Kind.valueOf(in.readUTF()),
                  ElementType.valueOf(in.readUTF()),
                  ModelOp.valueOf(in.readUTF()),
                  in.readInt(),
                  in.readInt(),
                  in.readBoolean(),
                  in.readBoolean(),
                  in.readLong()));

  /** Mostly short data, and some of up to {@code mostItems}. */
  static Arbitrary<Case> upTo(int mostItems) {
    Arbitrary<Integer> items =
        Arbitraries.frequencyOf(
            Tuple.of(1, Arbitraries.just(0)),
            Tuple.of(6, Arbitraries.integers().between(1, 12)),
            Tuple.of(
                2,
                Arbitraries.integers()
                    .between(1, mostItems)
                    .withDistribution(RandomDistribution.uniform())));
    return Combinators.combine(
            Arbitraries.of(Kind.class),
            Arbitraries.of(ElementType.class),
            Arbitraries.of(ModelOp.class),
            items,
            Arbitraries.integers().between(0, 40),
            Arbitraries.of(false, true),
            Arbitraries.of(false, true),
            Arbitraries.longs())
        .as(Case::new)
        .filter(call -> call.op.supports(call.type));
  }
}
