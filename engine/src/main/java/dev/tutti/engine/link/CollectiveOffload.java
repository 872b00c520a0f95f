package dev.tutti.engine.link;

import dev.tutti.engine.spi.Call;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Runs collectives in place of the engine, as MPI's own can. */
@FunctionalInterface
public interface CollectiveOffload {
  /**
   * Starts a collective, or leaves it to the engine. All ranks must decide alike.
   *
   * @return a condition to poll until the collective is complete
   */
  Optional<BooleanSupplier> takeOver(Call collective);
}
