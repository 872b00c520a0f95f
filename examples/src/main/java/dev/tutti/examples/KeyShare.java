package dev.tutti.examples;

/** One rank's stretch of the unsorted keys, addressed by their indices in the whole sequence. */
final class KeyShare {
  private static final int DRAWS_PER_KEY = 4;

  private final int first;
  private final int[] keys;

  /** Generates the keys. The whole sequence is the same for any number of ranks. */
  KeyShare(SortProblem problem, int rank, int ranks) {
    first = (int) ((long) problem.keyCount() * rank / ranks);
    int end = (int) ((long) problem.keyCount() * (rank + 1) / ranks);
    keys = new int[end - first];

    NasRandom random = new NasRandom();
    random.skip((long) DRAWS_PER_KEY * first);
    for (int i = 0; i < keys.length; i++) {
      double sum = 0;
      for (int draw = 0; draw < DRAWS_PER_KEY; draw++) {
        sum += random.next();
      }
      keys[i] = (int) (problem.keyBound() * sum / DRAWS_PER_KEY);
    }
  }

  int[] keys() {
    return keys;
  }

  /** Sets a key, if it is this rank's. */
  void set(int index, int key) {
    if (holds(index)) {
      keys[index - first] = key;
    }
  }

  /** Returns a key, or 0 if it is another rank's. */
  int getOrZero(int index) {
    return holds(index) ? keys[index - first] : 0;
  }

  private boolean holds(int index) {
    return index >= first && index < first + keys.length;
  }
}
