package dev.tutti.simulator.search;

import static java.util.stream.Collectors.joining;

import dev.tutti.simulator.run.Simulation;
import dev.tutti.simulator.threads.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the runs have shown that weakens a verdict without a finding. */
final class Caveats {
  private Optional<String> dataNote = Optional.empty();
  private boolean hasThreads;
  private boolean readsClock;
  private boolean hasManyPending;
  private boolean hasStoppedWatching;
  private boolean hasOpened;

  void learn(Simulation ended) {
    Activity activity = ended.activity;
    hasOpened |= activity.anyOpened;
    hasStoppedWatching |= activity.hasStoppedWatching;
    hasThreads |= activity.hasSeveralCallers;
    readsClock |= activity.hasReadClock;
    hasManyPending |= activity.hasSkippedOrders;
  }

  void dataDiffers(String note) {
    dataNote = dataNote.or(() -> Optional.of(note));
  }

  boolean allowProof() {
    return dataNote.isEmpty() && hasOpened && !callForSamples();
  }

  /** Whether a sample may reach what the exhaustive search has not. */
  boolean callForSamples() {
    return hasThreads || hasManyPending;
  }

  /** A line for each. */
  String text(boolean isProved) {
    List<String> lines = new ArrayList<>(dataNote.stream().toList());
    if (!hasOpened) {
      lines.add("No rank opened Tutti, so there was nothing to check.");
    }
    if (hasThreads) {
      lines.add("Several threads of a rank communicate, and their orders are not searched.");
    }
    if (hasManyPending) {
      lines.add("A rank had so many receives pending that not all their orders were tried.");
    }
    if (hasStoppedWatching) {
      lines.add(
          "A halo or index map was pending during many calls, and its spans were not watched to the end.");
    }
    if (readsClock && isProved) {
      lines.add(
          "The program reads the clock. The proof does not cover what it would do at other times.");
    }
    return lines.stream().map(line -> "\n" + line).collect(joining());
  }
}
