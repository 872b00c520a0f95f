package dev.tutti.properties.scenarios;

import dev.tutti.Communicator;

/** A rank's neighbours. With one rank, both are itself. */
final class Ring {
  private Ring() {}

  static int next(Communicator comm) {
    return (comm.rank() + 1) % comm.size();
  }

  static int previous(Communicator comm) {
    return (comm.rank() + comm.size() - 1) % comm.size();
  }
}
