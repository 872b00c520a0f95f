package dev.tutti.examples;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Tutti;
import dev.tutti.exact.Exact;
import dev.tutti.grid.Grid;
import dev.tutti.grid.Halo;
import dev.tutti.grid.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Heat spreads through a square plate: {@code tutti example -n 4 heat} writes {@code heat.png}.
 *
 * <p>Each rank holds one patch of the plate, with a halo of its neighbours' cells around it. Every
 * cell goes through the same arithmetic whoever holds it, so any rank count gives the same bits.
 */
public final class Heat {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "--size",
          "256",
          "--steps",
          "1000",
          "--out",
          "heat.png",
          "--checkpoint",
          "",
          "--every",
          "100");
  private static final int LARGEST_SIZE = 16384;

  /** The total heat on every rank, and the whole plate, row by row, on rank 0. */
  record Result(double total, Optional<Span> plate) {}

  /** Takes a patch through all steps, and returns its cells. */
  interface Evolution {
    double[] evolve(Grid grid, Patch patch, Stepping stepping) throws IOException;
  }

  private Heat() {}

  /**
   * Takes {@code --size CELLS}, {@code --steps STEPS} and {@code --out FILE}. With {@code
   * --checkpoint FOLDER} and {@code --every STEPS} it saves the plate, and goes on from there.
   */
  public static void main(String[] args) {
    launch(args, Heat::evolve);
  }

  static void launch(String[] args, Evolution evolution) {
    Tutti.run(comm -> {
      Options options = new Options(comm, args, DEFAULTS);
      int size = options.number("--size", 1, LARGEST_SIZE);
      int steps = options.number("--steps", 0, Integer.MAX_VALUE);
      Path file = Path.of(options.text("--out"));
      String folder = options.text("--checkpoint");
      int interval = options.number("--every", 1, Integer.MAX_VALUE);

      // Tutti chooses the extents. The left and right edges join; top and bottom stay cold.
      Grid grid = Grid.of(comm, Topology.automatic(2).periodic(1));
      Result result;
      if (folder.isEmpty()) {
        result = run(grid, size, Stepping.upTo(steps), evolution);
      } else {
        try (SavedStepping stepping =
            new SavedStepping(grid, size, Path.of(folder), steps, interval)) {
          result = run(grid, size, stepping, evolution);
          if (stepping.saved() < steps) {
            comm.printOnce("stopped: after step " + stepping.saved());
            return;
          }
        }
      }

      comm.printOnce("plate:   %d x %d cells, %d steps".formatted(size, size, steps));
      comm.printOnce("grid:    " + grid);
      comm.printOnce("heat:    " + result.total());
      if (result.plate().isPresent()) {
        HeatMap.write(result.plate().get().toDoubleArray(), size, file);
        comm.printOnce("picture: " + file);
      }
    });
  }

  static Result run(Grid grid, int size, Stepping stepping, Evolution evolution)
      throws IOException {
    Patch patch = Patch.of(grid, grid.rank(), size);
    double[] cells = evolution.evolve(grid, patch, stepping);

    // An ordinary sum would round differently for each rank count.
    Span interior = patch.interiorOf(cells);
    double total = Exact.sum(grid.communicator(), interior);
    return new Result(total, gather(grid, interior, size));
  }

  static double[] evolve(Grid grid, Patch patch, Stepping stepping) throws IOException {
    // The stencil reads one cell up, down, left and right: width 1, and no corners.
    Halo halo = Halo.faces(grid, new long[] {patch.rows(), patch.columns()}, 1);
    double[] now = patch.initialTemperatures();
    double[] next = new double[now.length];

    for (int step = stepping.resume(Span.of(now)); stepping.goesOn(step, Span.of(now)); step++) {
      Request exchange = halo.exchangeAsync(Span.of(now));
      patch.diffuseMiddle(now, next); // These cells need no halo, so they need not wait.
      exchange.await();
      patch.diffuseRim(now, next);

      double[] old = now;
      now = next;
      next = old;
    }
    return now;
  }

  private static Optional<Span> gather(Grid grid, Span interior, int size) {
    Communicator comm = grid.communicator();
    return comm.gatherv(interior, 0).map(patches -> assemble(grid, patches, size));
  }

  private static Span assemble(Grid grid, Blocks patches, int size) {
    Span plate = Span.of(new double[size * size]);
    for (int rank = 0; rank < grid.size(); rank++) {
      patches.block(rank).copyTo(Patch.of(grid, rank, size).placeIn(plate));
    }
    return plate;
  }
}
