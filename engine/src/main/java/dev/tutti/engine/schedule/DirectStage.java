package dev.tutti.engine.schedule;

import dev.tutti.Span;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.memory.Workspaces;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.p2p.FastPath;
import java.util.Arrays;

/**
 * Does the steps of a blocking collective as they are listed, which saves recording them. From the
 * first step that cannot be done on the spot, the rest of the stage is recorded as usual.
 */
final class DirectStage {
  private static final int MOST_RECEIVES = 32;

  /** A receive that is put off until the next fence, so that the sends after it leave first. */
  private static final class Deferred {
    Span data = Workspaces.NO_SPAN;
    long index;
    long count;
    int source;
    long tag;
  }

  private final Member member;
  private final FastPath fastPath;
  private final StepList steps;
  private final long context;

  private Deferred[] deferred = new Deferred[0];
  private int first;
  private int end;
  private boolean isOpen;

  DirectStage(Endpoint endpoint, StepList steps, long context) {
    this.member = endpoint.member;
    this.fastPath = endpoint.fastPath;
    this.steps = steps;
    this.context = context;
  }

  void open() {
    isOpen = fastPath.isAvailable();
  }

  boolean isOpen() {
    return isOpen;
  }

  /** Says whether the message is sent. */
  boolean send(Span data, long index, long count, int destination, long tag) {
    return fastPath.send(member.jobRank(destination), context, tag, data, index, count);
  }

  /** Says whether it has taken charge of the receive. */
  boolean defer(Span data, long index, long count, int source, long tag) {
    if (end == MOST_RECEIVES) {
      return false;
    }
    if (end == deferred.length) {
      deferred = Arrays.copyOf(deferred, end + 1);
      deferred[end] = new Deferred();
    }
    Deferred receive = deferred[end++];
    receive.data = data;
    receive.index = index;
    receive.count = count;
    receive.source = source;
    receive.tag = tag;
    return true;
  }

  /** Does the deferred receives, and closes if one of them has to wait. */
  void fence() {
    for (; first < end; first++) {
      Deferred next = deferred[first];
      int source = member.jobRank(next.source);
      if (fastPath.receive(source, context, next.tag, next.data, next.index, next.count, next.count)
          == Link.NOTHING) {
        close();
        return;
      }
      next.data = Workspaces.NO_SPAN;
    }
    first = 0;
    end = 0;
  }

  /** Records the receives that are not done yet. */
  void close() {
    isOpen = false;
    for (; first < end; first++) {
      Deferred next = deferred[first];
      steps.receive(next.data, next.index, next.count, next.source, next.tag);
      next.data = Workspaces.NO_SPAN;
    }
    first = 0;
    end = 0;
  }
}
