package dev.tutti.diagnostics.intercept;

import static java.util.Objects.requireNonNull;

import dev.tutti.engine.call.CallType;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Memory;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records only what a program can notice. In a replay no ticket is issued, and no note travels. */
record JournaledCourier(CallHandler handler, long channel, @Nullable Courier live)
    implements Courier {
  @Override
  public Optional<String> whyUnused() {
    return live == null ? Optional.of("a replay moves no data") : live.whyUnused();
  }

  @Override
  public void tell(int destination, long... note) {
    if (live != null) {
      live.tell(destination, note);
    }
  }

  @Override
  public boolean hasFinished(int rank) {
    return live == null || live.hasFinished(rank);
  }

  @Override
  public void await(String call, Runnable first, BooleanSupplier condition) {
    if (live != null) {
      live.await(call, first, condition);
    } else {
      first.run();
    }
  }

  @Override
  public void requireUnused(String call, Predicate<Memory> test) {
    handler.runAnyTime(
        new JournalCall(CallType.FREE, channel),
        () -> requireNonNull(live).requireUnused(call, test));
  }

  @Override
  public void detach() {
    if (live != null) {
      live.detach();
    }
  }
}
