package dev.tutti.engine.p2p;

import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.matching.OpenCommunicators;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Knows the messages for which no receive will be posted: those of closed communicators and of
 * failed collectives.
 */
final class UnwantedMessages {
  private final OpenCommunicators communicators = new OpenCommunicators();

  // The sequence numbers, by context.
  private final Map<Long, Set<Long>> failedCollectives = new HashMap<>(0);

  void open(int communicatorId) {
    communicators.open(communicatorId);
  }

  void close(int communicatorId) {
    communicators.close(communicatorId);
    failedCollectives.remove(Contexts.of(communicatorId, Contexts.COLLECTIVE));
  }

  void endSession() {
    communicators.endSession();
  }

  void addCollective(long context, long sequence) {
    // The messages that check a collective have the complement as their tag.
    failedCollectives
        .computeIfAbsent(context, _ -> new HashSet<>())
        .addAll(Set.of(sequence, ~sequence));
  }

  boolean contains(long context, long tag) {
    return communicators.isClosed(context)
        || (!failedCollectives.isEmpty()
            && failedCollectives.getOrDefault(context, Set.of()).contains(tag));
  }

  /**
   * Whether an unwanted offer is discarded. Otherwise its sender learns that this rank has
   * finished, and fails.
   */
  boolean discardsOffer(long context) {
    return !communicators.hasSessionEnded(context);
  }
}
