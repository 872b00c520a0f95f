package dev.tutti.compat.comm;

import dev.tutti.Communicator;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.topology.Cartesian;

/**
 * One of a dialect's methods, on one communicator.
 *
 * @param tutti the communicator, under the call's name. Its receives match bytes, as packed data
 *     needs.
 * @param isAsync whether the call returns a request
 */
public record Call(MpiComm comm, String name, Communicator tutti, boolean isAsync) {
  public int rank() {
    return tutti.rank();
  }

  public int size() {
    return tutti.size();
  }

  /** The program's number for the rank so far from this one along an axis of the grid. */
  public int shifted(int axis, long distance) {
    return dialect().rankForProgram(comm.topology(Cartesian.class).shifted(rank(), axis, distance));
  }

  /** This rank in a topology of so many, none of which is moved. */
  public int rankAmongFirst(int ranks) {
    return rank() < ranks ? rank() : dialect().undefined();
  }

  public int root(int root) {
    if (root < 0 || root >= size()) {
      throw ErrorClass.ROOT.error("root %d is outside 0..%d", root, size() - 1);
    }
    return root;
  }

  public boolean isRoot(int root) {
    return root(root) == rank();
  }

  /** Tutti's number for a destination. */
  public int destination(int rank) {
    return peer("destination", rank);
  }

  public int source(int rank) {
    return rank == dialect().anySource() ? Communicator.ANY_SOURCE : peer("source", rank);
  }

  public int sendTag(int tag) {
    if (tag < 0) {
      throw ErrorClass.TAG.error("tag %d is outside 0..%d", tag, Integer.MAX_VALUE);
    }
    return tag;
  }

  public int receiveTag(int tag) {
    return tag == dialect().anyTag() ? Communicator.ANY_TAG : sendTag(tag);
  }

  public Dialect dialect() {
    return comm.process.dialect;
  }

  private int peer(String role, int rank) {
    if (rank >= 0 && rank < size()) {
      return rank;
    }
    if (rank != dialect().nullProcess()) {
      throw ErrorClass.RANK.error("%s %d is outside 0..%d", role, rank, size() - 1);
    }
    return Communicator.NO_RANK;
  }
}
