package dev.tutti.mpi.protocol;

import java.util.ArrayDeque;

/** What this rank knows about another, from its first exchange with it. */
final class MpiPeer {
  final int rank;

  // Envelopes to it. None is queued unless some are in flight.
  final ArrayDeque<EnvelopeBuffer> inFlight = new ArrayDeque<>(0);
  final ArrayDeque<Outbox.Queued> queued = new ArrayDeque<>(0);

  /** How many of its offers this rank has fetched or begun to. */
  long offersFetched;

  /** How many of this rank's offers to it are done. */
  long offersDone;

  /** The latest session that this rank has asked it about. */
  int askedSession;

  // Its latest answer.
  int finishedSession;
  long offersItFetched;
  long collectivesItStarted;

  MpiPeer(int rank) {
    this.rank = rank;
  }
}
