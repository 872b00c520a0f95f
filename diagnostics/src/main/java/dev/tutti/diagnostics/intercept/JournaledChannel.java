package dev.tutti.diagnostics.intercept;

import static java.util.Objects.requireNonNull;

import dev.tutti.PersistentRequest;
import dev.tutti.engine.call.CallType;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Shortcut;
import org.jspecify.annotations.Nullable;

/** A library's channel whose calls are recorded or replayed. In a replay there is no live one. */
record JournaledChannel(
    JournaledWorld world, long number, int rank, int size, @Nullable Channel live)
    implements Channel {
  @Override
  public PersistentRequest prepare(String name, Routine routine) {
    JournalCall call =
        new JournalCall(CallType.PREPARE_ROUTINE, number).noting(name).declaration(routine);
    CallOutcome request = call.own;
    return JournaledRequest.prepare(
        world,
        call,
        () ->
            requireNonNull(live)
                .prepare(name, world.handler.follow(routine, () -> request.number)));
  }

  /** How data travels is no part of the record. */
  @Override
  public Courier attach(Shortcut shortcut) {
    return new JournaledCourier(world.handler, number, live == null ? null : live.attach(shortcut));
  }
}
