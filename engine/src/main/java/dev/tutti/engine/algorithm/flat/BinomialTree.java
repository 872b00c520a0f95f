package dev.tutti.engine.algorithm.flat;

import dev.tutti.engine.plan.Collective;

/**
 * The binomial tree over ranks counted from a root. A node's subtree is a run of nodes that starts
 * with itself, and its children are 1, 2, 4 ... after it.
 */
final class BinomialTree {
  private BinomialTree() {}

  /** This rank's node. */
  static int node(Collective call) {
    return call.after(call.rank, -call.root());
  }

  /** The number of nodes in a node's subtree, itself included. */
  static int subtree(Collective call, int node) {
    return node == 0 ? call.size : Math.min(Integer.lowestOneBit(node), call.size - node);
  }

  /** The rank of this rank's parent. The root has none. */
  static int parent(Collective call) {
    return call.after(call.rank, -Integer.lowestOneBit(node(call)));
  }

  /** How far after this rank its last and largest child is, or 0 if it has none. */
  static int farthestChild(Collective call) {
    return Integer.highestOneBit(subtree(call, node(call)) - 1);
  }
}
