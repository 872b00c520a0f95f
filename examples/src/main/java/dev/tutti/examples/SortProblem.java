package dev.tutti.examples;

import java.util.List;

/**
 * A problem class of the integer sort, with the answers that NAS Parallel Benchmarks 3.4 publishes.
 *
 * @param keyCount the number of keys on all ranks together
 * @param keyBound a power of two that every key is below
 */
record SortProblem(String name, int keyCount, int keyBound, List<Probe> probes) {
  /** A key whose order, the number of keys smaller than it, is known in every round. */
  record Probe(int index, int firstOrder, int changePerRound) {
    int orderIn(int round) {
      return firstOrder + (round - 1) * changePerRound;
    }
  }

  static final SortProblem S =
      new SortProblem(
          "S",
          1 << 16,
          1 << 11,
          List.of(
              new Probe(48427, 1, +1),
              new Probe(17148, 19, +1),
              new Probe(23627, 347, +1),
              new Probe(62548, 64916, -1),
              new Probe(4431, 65462, -1)));

  static final SortProblem W =
      new SortProblem(
          "W",
          1 << 20,
          1 << 16,
          List.of(
              new Probe(357773, 1248, +1),
              new Probe(934767, 11697, +1),
              new Probe(875723, 1039986, -1),
              new Probe(898999, 1043895, -1),
              new Probe(404505, 1048017, -1)));

  static final SortProblem A =
      new SortProblem(
          "A",
          1 << 23,
          1 << 19,
          List.of(
              new Probe(2112377, 104, +1),
              new Probe(662041, 17523, +1),
              new Probe(5336171, 123928, +1),
              new Probe(3642833, 8288932, -1),
              new Probe(4250760, 8388264, -1)));

  static final SortProblem B =
      new SortProblem(
          "B",
          1 << 25,
          1 << 21,
          List.of(
              new Probe(41869, 33422936, -1),
              new Probe(812306, 10245, +1),
              new Probe(5102857, 59150, +1),
              new Probe(18232239, 33135280, -1),
              new Probe(26860214, 100, +1)));

  static final List<SortProblem> ALL = List.of(S, W, A, B);
}
