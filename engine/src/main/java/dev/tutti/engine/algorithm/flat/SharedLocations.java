package dev.tutti.engine.algorithm.flat;

import static dev.tutti.engine.spi.SharedMemory.PRIVATE;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.memory.NativeAddress;
import dev.tutti.engine.plan.CallSignature;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;
import dev.tutti.engine.spi.SharedMemory;

/** Where in shared memory the input and the output of each rank of a collective are. */
final class SharedLocations {
  private static final int TYPE = 0;
  private static final int LENGTH = 1;
  private static final int INPUT = 2;
  private static final int OUTPUT = 3;
  private static final int FIELDS = 4;

  private final Collective call;
  private final SharedMemory memory;
  private final long[] records;
  private final Span span;

  SharedLocations(Collective call, SharedMemory memory) {
    this.call = call;
    this.memory = memory;
    records = new long[FIELDS * call.size];
    span = Span.of(records);
  }

  /** Lists the steps that send this rank's record to all, and receive theirs. */
  @SuppressWarnings("EnumOrdinal") // All ranks of a job have the same release.
  void plan(Plan plan) {
    int own = FIELDS * call.rank;
    records[own + TYPE] = call.type().ordinal();
    records[own + LENGTH] = call.input.span().length();
    records[own + INPUT] = locate(call.input.span());
    records[own + OUTPUT] = locate(call.output.span());
    for (int distance = 1; distance < call.size; distance++) {
      int source = call.after(call.rank, -distance);
      plan.send(span, own, FIELDS, call.after(call.rank, distance));
      plan.receive(span, (long) FIELDS * source, FIELDS, source);
    }
  }

  /** Once the steps are complete. It throws if a rank has data of another type or length. */
  boolean areAllShared() {
    int own = FIELDS * call.rank;
    boolean shared = true;
    for (int rank = 0; rank < call.size; rank++) {
      int other = FIELDS * rank;
      if (records[other + TYPE] != records[own + TYPE]
          || records[other + LENGTH] != records[own + LENGTH]) {
        throw mismatch(rank);
      }
      shared &= input(rank) != PRIVATE && output(rank) != PRIVATE;
    }
    return shared;
  }

  long input(int rank) {
    return records[FIELDS * rank + INPUT];
  }

  long output(int rank) {
    return records[FIELDS * rank + OUTPUT];
  }

  private long locate(Span data) {
    long address = NativeAddress.of(data, 0);
    return address % data.type().bytes() == 0 ? memory.locate(address) : PRIVATE;
  }

  private TuttiException mismatch(int rank) {
    ElementType[] types = ElementType.values();
    long type = records[FIELDS * rank + TYPE];
    String theirs =
        type >= 0 && type < types.length
            ? types[(int) type] + "[" + records[FIELDS * rank + LENGTH] + "]"
            : "other data";
    return new TuttiException(
        TuttiException.Kind.COLLECTIVE_MISMATCH,
        ("%s on rank %d: rank %d has %s, so the ranks disagree on this collective;"
                + " --checked shows both calls")
            .formatted(CallSignature.describe(call), call.rank, rank, theirs));
  }
}
