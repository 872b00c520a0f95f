package dev.tutti.toolkit.checkpoint;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.support.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.LongStream;

/** A job whose state at each step is known. */
final class Job {
  static final long[] SHAPE = {5, 4};
  static final Codec<Integer> INT = Codec.of(int.class);

  private Job() {}

  static Span fieldAt(int step) {
    return Span.of(LongStream.range(0, 20).map(i -> 100L * step + i).toArray());
  }

  static JobState stateAt(Communicator comm, int step) {
    GridArray field = Samples.partOf(fieldAt(step), ArrayLayout.slabs(comm, SHAPE).withHalo(1));
    return new JobState().array("field", field).value("step", step, INT);
  }

  static void save(Path folder, int... steps) {
    Simulator.run(
        2,
        comm -> {
          for (int step : steps) {
            Checkpoints.in(comm, folder).save(stateAt(comm, step));
          }
        });
  }

  /** The step of the checkpoint that is restored, whose field must be that step's, or 0. */
  static int restoredStep(Path folder) {
    return Simulator.runWithResults(3, comm -> restoredStep(comm, Checkpoints.in(comm, folder)))
        .getFirst();
  }

  static int restoredStep(Communicator comm, Checkpoints checkpoints) throws IOException {
    Optional<Checkpoint> last = checkpoints.restore();
    if (last.isEmpty()) {
      return 0;
    }
    int step = last.get().value("step", INT);
    Samples.assertHolds(
        last.get().array("field").read(ArrayLayout.split(comm, SHAPE, 1)), fieldAt(step));
    return step;
  }
}
