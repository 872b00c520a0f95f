package dev.tutti.simulator.choice;

import java.util.List;

/** Schedules that follow a rule. */
public enum FixedChoices implements Choices {
  /** The opposite of the plain schedule: everything buffers, and the last sender wins. */
  LENIENT,
  /** Everything buffers, and the first sender wins. */
  BUFFERED,
  /** Polls miss for as long as is reasonable, and cancels win. */
  SLUGGISH;

  private static final int SLUGGISH_MISSES = 200;

  @Override
  public int choose(Choice choice, int rank, int options) {
    return switch (choice) {
      case BUFFER, RUN_AHEAD -> this == SLUGGISH ? 0 : 1;
      case LATE_MATCHING -> this == SLUGGISH ? 1 : 0;
      case NEXT_RANK -> this == LENIENT ? options - 1 : 0;
      case MOVE, INTERNAL_RENDEZVOUS, NEXT_SENDER, FAST_LANE, CROWDED, SHARED_MEMORY -> 0;
    };
  }

  @Override
  public int pick(List<Move> moves) {
    int best = 0;
    for (int i = 1; i < moves.size(); i++) {
      if (prefers(moves.get(i), moves.get(best))) {
        best = i;
      }
    }
    return best;
  }

  private boolean prefers(Move later, Move best) {
    return switch (this) {
      case LENIENT -> later.isProgress() && later.turn() == best.turn();
      case BUFFERED -> false;
      case SLUGGISH ->
          !best.isMiss()
              && (later.isMiss()
                  ? later.misses() < SLUGGISH_MISSES
                  : later.key().kind() == Move.Kind.HIT);
    };
  }
}
