package dev.tutti.bench;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Network;
import dev.tutti.simulator.Simulator;
import java.util.List;
import java.util.function.Consumer;

/** Predicts collectives with the algorithms that know the hosts, and with those that do not. */
public final class HostGain {
  /**
   * @param flat the algorithm that ranks on one host would take
   */
  private record Case(String name, String flat, Consumer<Communicator> call) {}

  private static final List<Case> CASES =
      List.of(
          new Case("barrier", "dissemination-barrier", Communicator::barrier),
          new Case("broadcast 8 B", "binomial-broadcast", comm -> comm.broadcast(doubles(1), 0)),
          new Case(
              "broadcast 256 KiB",
              "binomial-broadcast",
              comm -> comm.broadcast(doubles(1 << 15), 0)),
          new Case(
              "allreduce 8 B", "doubling-allreduce", comm -> comm.allreduce(doubles(1), Op.SUM)),
          new Case(
              "allreduce 8 KiB",
              "doubling-allreduce",
              comm -> comm.allreduce(doubles(1 << 10), Op.SUM)),
          new Case(
              "allreduce 128 KiB",
              "doubling-allreduce",
              comm -> comm.allreduce(doubles(1 << 14), Op.SUM)));

  private HostGain() {}

  /** Takes the number of ranks, and the network's description. */
  public static void main(String[] args) {
    Simulator simulator = Simulator.of(Integer.parseInt(args[0])).network(Network.parse(args[1]));
    System.out.printf("%-18s %10s %10s %6s%n", "predicted", "flat us", "hosts us", "gain");
    for (Case each : CASES) {
      double flat = micros(simulator.setting("tutti.algorithm", each.flat), each);
      double hosts = micros(simulator, each);
      System.out.printf("%-18s %10.1f %10.1f %6.1f%n", each.name, flat, hosts, flat / hosts);
    }
  }

  private static double micros(Simulator simulator, Case each) {
    return simulator.predict(each.call::accept).toNanos() / 1e3;
  }

  private static Span doubles(int length) {
    return Span.zeros(ElementType.DOUBLE, length);
  }
}
