package dev.tutti.properties.collectives;

import dev.tutti.Communicator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.sessions.JqwikSession;

/** The properties' cases, for ranks in separate processes: rank 0 generates and broadcasts them. */
public final class GeneratedCollectives {
  private static final int SHORT_CASES = 270;
  private static final int LONG_CASES = 60;
  private static final int OVERLAPPING = 3;

  private GeneratedCollectives() {}

  public static void matchTheReference(Communicator comm) {
    List<Case> generated = new ArrayList<>();
    if (comm.isRoot()) {
      JqwikSession.run(() -> {
        generate(SHORT_CASES, 100, generated);
        generate(LONG_CASES, 100_000, generated);
      });
    }
    List<Case> batch = new ArrayList<>();
    for (int i = 0; i < SHORT_CASES + LONG_CASES; i++) {
      batch.add(comm.broadcastValue(comm.isRoot() ? generated.get(i) : null, Case.CODEC, 0));
      if (batch.size() == OVERLAPPING) {
        CaseRun.runAll(comm, batch);
        batch.clear();
      }
    }
  }

  private static void generate(int count, int mostItems, List<Case> into) {
    RandomGenerator<Case> generator = Case.upTo(mostItems).generator(1000, false);
    Random random = new Random(mostItems);
    for (int i = 0; i < count; i++) {
      into.add(generator.next(random).value());
    }
  }
}
