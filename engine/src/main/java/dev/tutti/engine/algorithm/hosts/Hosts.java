package dev.tutti.engine.algorithm.hosts;

import dev.tutti.engine.placement.Placement;

/**
 * One rank's view of a communicator's placement, with the planning state that its calls reuse. A
 * stage is planned in one go, so calls that are pending together can share this.
 */
public final class Hosts {
  public final Placement placement;
  final int rank;
  final int host;
  final Team local;
  final Team leaders;
  final SubtreeValues values = new SubtreeValues();
  final Shares shares;

  public Hosts(Placement placement, int rank) {
    this.placement = placement;
    this.rank = rank;
    host = placement.hostOf(rank);
    local = new Team.OfHost(placement, rank);
    leaders = new Team.OfLeaders(placement, rank);
    shares = new Shares(placement, rank);
  }

  /** Whether this rank speaks for its host, in a call with this root or with none. */
  boolean leads(int root) {
    return local.self == local.headFor(root);
  }
}
