package dev.tutti.simulator.outcome;

import dev.tutti.TuttiException;
import dev.tutti.simulator.Finding;
import dev.tutti.simulator.Finding.Site;
import dev.tutti.simulator.SimulationFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in one run.
 *
 * @param outcome how it ended the run
 * @param kind what a checker calls it
 * @param sites the ranks involved, the first at fault first
 */
public record Problem(
    SimulationFailure.Kind outcome,
    Finding.Kind kind,
    String description,
    List<Site> sites,
    int exitStatus,
    @Nullable Throwable cause) {
  /** A mistake that only a checked run looks for. */
  public static Problem found(Finding.Kind kind, String description, Site... sites) {
    return new Problem(
        SimulationFailure.Kind.RANK_FAILED, kind, description, List.of(sites), 1, null);
  }

  public static Problem ending(
      SimulationFailure.Kind outcome, Finding.Kind kind, String description, List<Site> sites) {
    return new Problem(outcome, kind, description, sites, 1, null);
  }

  public static Problem internal(Throwable cause) {
    return new Problem(
        SimulationFailure.Kind.RANK_FAILED,
        Finding.Kind.EXCEPTION,
        "the simulator failed: " + cause,
        List.of(new Site(0, "")),
        1,
        cause);
  }

  /** Whether it could merely follow from another rank's giving up. */
  boolean isFruitlessWait() {
    return outcome == SimulationFailure.Kind.DEADLOCK
        || outcome == SimulationFailure.Kind.POLLING
        || kind == Finding.Kind.REQUEST_NEVER_COMPLETED
        || (cause instanceof TuttiException error
            && error.kind() == TuttiException.Kind.PEER_FINISHED);
  }

  /** Whether a call was refused, and so is in no log. */
  public boolean isRefusal() {
    return kind == Finding.Kind.INVALID_ARGUMENT
        || kind == Finding.Kind.USE_AFTER_CLOSE
        || kind == Finding.Kind.INVALID_STATE
        || (kind == Finding.Kind.MEMORY_FREED_WHILE_PENDING && cause != null)
        || kind == Finding.Kind.REQUEST_STARTED_TWICE;
  }

  boolean canFollowFromAbandonedRequest() {
    return kind == Finding.Kind.DEADLOCK
        || kind == Finding.Kind.COLLECTIVE_MISMATCH
        || kind == Finding.Kind.MESSAGE_NEVER_RECEIVED
        || kind == Finding.Kind.REQUEST_NEVER_COMPLETED
        || kind == Finding.Kind.REQUEST_STARTED_TWICE;
  }
}
