package dev.tutti.examples;

import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.grid.Grid;
import dev.tutti.toolkit.array.ArrayLayout;
import dev.tutti.toolkit.checkpoint.Checkpoint;
import dev.tutti.toolkit.checkpoint.Checkpoints;
import dev.tutti.toolkit.checkpoint.JobState;
import dev.tutti.toolkit.checkpoint.StopSignal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Saves {@link Heat}'s plate now and then, at the end, and when the job is told to stop. */
final class SavedStepping implements Stepping, AutoCloseable {
  private static final Codec<Integer> INT = Codec.of(int.class);

  private final Communicator comm;
  private final ArrayLayout layout;
  private final Checkpoints checkpoints;
  private final StopSignal stop;
  private final int steps;
  private final int interval;
  private int saved;

  SavedStepping(Grid grid, int size, Path folder, int steps, int interval) {
    this.comm = grid.communicator();
    this.layout =
        ArrayLayout.of(
                grid, List.of(Patch.cuts(size, grid.extent(0)), Patch.cuts(size, grid.extent(1))))
            .withHalo(1);
    this.checkpoints = Checkpoints.in(comm, folder);
    this.stop = StopSignal.watch(comm);
    this.steps = steps;
    this.interval = interval;
  }

  @Override
  public int resume(Span cells) throws IOException {
    Optional<Checkpoint> last = checkpoints.restore();
    if (last.isPresent()) {
      last.get().array("plate").readInto(layout.wrap(cells));
      saved = last.get().value("step", INT);
      if (saved > steps) {
        comm.abort(
            2, "%s is of step %d, beyond --steps %d".formatted(last.get().path(), saved, steps));
      }
      comm.printOnce("resumed: after step " + saved);
    }
    return saved;
  }

  @Override
  public boolean goesOn(int done, Span cells) throws IOException {
    boolean goesOn = done < steps && !stop.isRequested();
    if (done > saved && (done % interval == 0 || !goesOn)) {
      checkpoints.save(new JobState().array("plate", layout.wrap(cells)).value("step", done, INT));
      saved = done;
    }
    return goesOn;
  }

  /** The number of steps in the newest checkpoint. */
  int saved() {
    return saved;
  }

  @Override
  public void close() {
    stop.close();
  }
}
