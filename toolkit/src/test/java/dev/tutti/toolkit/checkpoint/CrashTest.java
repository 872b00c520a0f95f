package dev.tutti.toolkit.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.simulator.Faults;
import dev.tutti.simulator.SimulationFailure;
import dev.tutti.simulator.Simulator;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.support.FailingDisk;
import dev.tutti.toolkit.support.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A save is interrupted at each of its steps in turn. */
class CrashTest {
  private static final Pattern COMPLETE = Pattern.compile("checkpoint-\\d+");

  @Test
  void aRankCrashesAtEveryPacket() throws IOException {
    for (int victim = 0; victim < 2; victim++) {
      Set<Integer> restored = new HashSet<>();
      boolean hasCrashed = true;
      for (int packets = 0; hasCrashed; packets++) {
        try (Folder folder = new Folder()) {
          // Forcing is of no use here, and slow, so this disk leaves it out.
          Path path = new FailingDisk(Integer.MAX_VALUE, false).wrap(folder.path);
          Job.save(path, 1, 2);
          Simulator faulty = Simulator.of(2).faults(Faults.NONE.crash(victim, packets));
          AtomicBoolean isSaved = new AtomicBoolean();
          Throwable failure = catchThrowable(() -> saveThird(faulty, path, isSaved));
          hasCrashed = failure != null;
          assertThat(
                  !hasCrashed
                      || ((SimulationFailure) failure).kind() == SimulationFailure.Kind.CRASHED)
              .isTrue();
          restored.add(assertRecovers(folder.path, isSaved.get()));
        }
      }
      assertThat(restored).containsExactlyInAnyOrder(2, 3);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void thePowerGoesAtEveryChangeOfTheDisk(boolean losesCaches) throws IOException {
    int changes = 0;
    for (boolean hasFailed = true; hasFailed; changes++) {
      try (Folder folder = new Folder()) {
        Job.save(new FailingDisk(Integer.MAX_VALUE, false).wrap(folder.path), 1, 2);
        FailingDisk disk = new FailingDisk(changes, true);
        AtomicBoolean isSaved = new AtomicBoolean();
        Throwable failure =
            catchThrowable(() -> saveThird(Simulator.of(3), disk.wrap(folder.path), isSaved));
        hasFailed = disk.hasFailed();
        assertThat(failure != null).isEqualTo(hasFailed);
        if (losesCaches) {
          disk.loseWhatWasNotForced();
        }
        assertRecovers(folder.path, isSaved.get());
      }
    }
    assertThat(changes).isGreaterThan(20);
  }

  @Test
  void theDiskIsFullAtEveryChange() throws IOException {
    int failures = 0;
    boolean hasFailed = true;
    for (int changes = 0; hasFailed; changes++) {
      try (Folder folder = new Folder()) {
        Job.save(new FailingDisk(Integer.MAX_VALUE, false).wrap(folder.path), 1, 2);
        FailingDisk disk = new FailingDisk(changes, false);
        List<String> errors =
            Simulator.runWithResults(
                3,
                comm ->
                    ""
                        + catchThrowable(() ->
                            Checkpoints.in(comm, disk.wrap(folder.path))
                                .save(Job.stateAt(comm, 3))));
        hasFailed = disk.hasFailed();
        boolean isSaved = errors.getFirst().equals("null");
        assertThat(errors).containsOnly(errors.getFirst());
        if (!isSaved) {
          failures++;
          assertThat(errors.getFirst())
              .matches(
                  "java.io.IOException: Checkpoints.save on rank .: .*: No space left on device");
          assertThat(Folder.namesIn(folder.path))
              .allMatch(COMPLETE.asMatchPredicate())
              .contains("checkpoint-000001");
        }
        assertRecovers(folder.path, isSaved);
      }
    }
    assertThat(failures).isGreaterThan(15);
  }

  private static void saveThird(Simulator simulator, Path folder, AtomicBoolean isSaved) {
    simulator.run(comm -> {
      Checkpoints.in(comm, folder).save(Job.stateAt(comm, 3));
      isSaved.set(true);
    });
  }

  /** Whatever has a checkpoint's name is whole, and the next save tidies up. */
  private static int assertRecovers(Path real, boolean isSaved) throws IOException {
    Path folder = new FailingDisk(Integer.MAX_VALUE, false).wrap(real);
    List<String> complete =
        Folder.namesIn(real).stream().filter(COMPLETE.asMatchPredicate()).toList();
    Simulator.run(
        1,
        comm -> {
          for (String name : complete) {
            Verification.verify(new Call(comm, "verify"), folder.resolve(name));
          }
        });
    int step = Job.restoredStep(folder);
    assertThat(step).isBetween(isSaved ? 3 : 2, 3);
    Job.save(folder, 4);
    assertThat(Folder.namesIn(real)).hasSize(2).allMatch(COMPLETE.asMatchPredicate());
    return step;
  }
}
