package dev.tutti.testing.program;

import dev.tutti.ElementType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Draws the program of a seed. It needs no jqwik, so tests and the command share their seeds. */
final class Generator {
  static final String CHUNK = "tutti.chunk";

  /**
   * Where algorithms change, payloads stop travelling inline, fragments end and credit runs out.
   */
  static final List<Integer> THRESHOLD_BYTES =
      List.of(
          256, 1 << 10, 4000, 4 << 10, 16 << 10, 32 << 10, 64 << 10, 128 << 10, 256 << 10,
          512 << 10);

  private static final List<Integer> CHUNK_BYTES = List.of(1, 1, 8, 24, 100, 256, 1000, 16 << 10);
  private static final int MOST_STEPS = 6;

  // These keep a step to milliseconds.
  private static final int MOST_ELEMENTS = 200_000;
  private static final int MOST_CHUNKS = 12;
  private static final int MOST_HALO_CELLS = 5;

  private final long seed;
  private final SplittableRandom random;
  private final int ranks;

  /** Or 0 for the engine's default. */
  private final int chunkBytes;

  Generator(long seed, int mostRanks) {
    this.seed = seed;
    random = new SplittableRandom(seed);
    ranks = oneIn(8) ? mostRanks : 1 + random.nextInt(mostRanks);
    chunkBytes = oneIn(2) ? 0 : pick(CHUNK_BYTES);
  }

  Program program() {
    Map<String, String> settings = new HashMap<>();
    if (chunkBytes > 0) {
      settings.put(CHUNK, Integer.toString(chunkBytes));
    }
    if (!oneIn(3)) {
      settings.put("tutti.algorithm", pick(List.of("small", "large")));
    }
    if (oneIn(2)) {
      settings.put("tutti.credit", pick(List.of("0", "1k", "20k")));
    }
    if (oneIn(5)) {
      settings.put("tutti.checked", "true");
    }
    List<Step> steps = Stream.generate(this::step).limit(1 + random.nextInt(MOST_STEPS)).toList();
    return new Program(seed, ranks, settings, pick(List.of(Waiting.values())), steps);
  }

  private Step step() {
    // A rounded sum is what shows a changed order of the fold, and would be rare by chance alone.
    if (oneIn(12)) {
      StepKind sum = pick(List.of(StepKind.ALLREDUCE, StepKind.ALLREDUCE, StepKind.REDUCE));
      return step(sum, pick(List.of(ElementType.FLOAT, ElementType.DOUBLE)), TestOp.SUM);
    }
    // Likewise for halves that are rounded more than once.
    if (oneIn(24)) {
      StepKind kind = pick(Arrays.stream(StepKind.values()).filter(StepKind::reduces).toList());
      return step(kind, pick(List.of(ElementType.FLOAT16, ElementType.BFLOAT16)), TestOp.SUM);
    }
    // Plain messages show the most of a transport, and alltoallv has the most ways to go wrong.
    StepKind kind =
        oneIn(5)
            ? pick(List.of(StepKind.MESSAGES, StepKind.MESSAGES, StepKind.ALLTOALLV, StepKind.HALO))
            : pick(List.of(StepKind.values()));
    ElementType type = pick(List.of(ElementType.values()));
    TestOp op =
        !kind.reduces() || (oneIn(4) && TestOp.SUM.supports(type))
            ? TestOp.SUM
            : pick(Arrays.stream(TestOp.values()).filter(each -> each.supports(type)).toList());
    return step(kind, type, op);
  }

  private Step step(StepKind kind, ElementType type, TestOp op) {
    return new Step(
        kind,
        type,
        op,
        items(kind, op.width(), op.width() * type.bytes()),
        kind.hasRoot() ? random.nextInt(ranks) : 0,
        random.nextInt(kind.mostExtra() + 1),
        oneIn(2) ? Scope.WORLD : pick(List.of(Scope.values())),
        kind.twists().stream().filter(this::applies).toList(),
        random.nextLong());
  }

  private boolean applies(Twist twist) {
    return switch (twist) {
      case NASTY_VALUES, MIXED_SPANS, SHUFFLED_BLOCKS, PERIODIC -> !oneIn(5);
      case ODD_RANKS_BLOCK, PERSISTENT, ALLOCATED_SPANS -> oneIn(5);
      default -> oneIn(2);
    };
  }

  private int items(StepKind kind, int width, int itemBytes) {
    if (kind == StepKind.BARRIER || oneIn(12)) {
      return 0;
    }
    if (kind == StepKind.HALO) {
      return 1 + random.nextInt(MOST_HALO_CELLS);
    }
    long most = Math.max(1, MOST_ELEMENTS / (kind.copies(ranks) * width));
    if (chunkBytes > 0 && kind.compareTo(StepKind.BARRIER) > 0) {
      most = Math.min(most, MOST_CHUNKS * Math.max(1L, chunkBytes / itemBytes));
    }
    int items =
        switch (random.nextInt(8)) {
          case 0 -> 1;
          case 1 -> 1 + random.nextInt(100);
          case 2 -> near(chunkBytes / (oneIn(2) ? ranks : 1) * (1 + random.nextInt(3)), itemBytes);
          case 3 -> near(threshold(most * itemBytes), itemBytes);
          default -> 1 + random.nextInt(12);
        };
    return (int) Math.min(items, most);
  }

  /** Favours the low ones, which cost less. */
  private int threshold(long limitBytes) {
    int fitting = (int) THRESHOLD_BYTES.stream().filter(bytes -> bytes < limitBytes).count();
    int bound = Math.max(1, fitting);
    return THRESHOLD_BYTES.get(Math.min(random.nextInt(bound), random.nextInt(bound + 2)));
  }

  private int near(int bytes, int itemBytes) {
    return Math.max(1, bytes / itemBytes + random.nextInt(-1, 2));
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
