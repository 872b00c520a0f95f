package dev.tutti.engine.algorithm;

/** Passes the data down a binomial tree. Cost: log p rounds of n bytes. */
final class BinomialBroadcast {
  private BinomialBroadcast() {}

  static void plan(Collective call, Plan plan) {
    Operand data = call.mainOperand();
    if (call.rank != call.root()) {
      plan.receive(data.span(), data.at(), data.count(), BinomialTree.parent(call));
      plan.fence();
    }
    for (int child = BinomialTree.farthestChild(call); child > 0; child /= 2) {
      plan.send(data.span(), data.at(), data.count(), call.after(call.rank, child));
    }
  }
}
