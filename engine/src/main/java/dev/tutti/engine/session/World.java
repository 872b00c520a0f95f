package dev.tutti.engine.session;

import dev.tutti.TuttiException.Kind;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.p2p.Mailbox;
import dev.tutti.engine.p2p.Receive;
import dev.tutti.engine.p2p.Send;
import dev.tutti.engine.progress.Operation;
import dev.tutti.engine.progress.Progress;
import dev.tutti.engine.schedule.Task;
import dev.tutti.engine.spi.Group;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One opening of the job: the communicator of all ranks, and what comes from it. */
final class World {
  final Allocations allocations;
  final Tuning tuning;
  long startNanos;

  private final RankEngine engine;
  private final Membership membership;
  private final Progress progress;
  private final Mailbox mailbox;
  private final Member member;
  private final Set<Member> openDerived = new LinkedHashSet<>(0);
  private @Nullable String hostName;

  World(RankEngine engine, Tuning tuning) {
    this.engine = engine;
    this.tuning = tuning;
    membership = engine.connection.membership();
    progress = engine.progress;
    mailbox = engine.mailbox;
    allocations = new Allocations(engine.connection.host(), progress);
    member =
        new Member(
            engine.guard,
            Group.world(engine.ids.nextWorldId(), membership.size()),
            membership.rank(),
            null);
  }

  Backend open() {
    engine.ids.requireRoom(member, CallType.OPEN, member.group.id());
    if (!progress.isInSession) {
      membership.begin(progress.session + 1, member.group);
      progress.session++;
      progress.isInSession = true;
    }
    startNanos = engine.connection.idleStrategy().nanoTime();
    engine.openWorlds.add(this);
    return backendOf(member);
  }

  /** Makes a communicator with an id that its ranks have agreed on. */
  Backend derive(CallType call, Member parent, Group group) {
    engine.ids.requireRoom(parent, call, group.id());
    Member derived = new Member(engine.guard, group, membership.rank(), member);
    derived.hasDevices = parent.hasDevices;
    openDerived.add(derived);
    return backendOf(derived);
  }

  String hostName() {
    if (hostName == null) {
      hostName = engine.connection.host().hostName();
    }
    return hostName;
  }

  /** Ends the world if it was its own communicator that closed. */
  void closed(Endpoint closing) {
    engine.ids.closed(1);
    failBlockedCalls(closing.member);
    if (openDerived.remove(closing.member)) {
      closing.dropMessagesIfClosed();
      return;
    }
    engine.ids.closed(openDerived.size());
    List<Operation> pending =
        progress.openCalls().stream().filter(call -> call.member.belongsTo(member)).toList();
    boolean last = engine.openWorlds.size() == 1;
    if (last) {
      mailbox.stopFetching();
    }
    endReceivesAndTasks(pending);
    mailbox.close(member.group.id());
    openDerived.forEach(derived -> mailbox.close(derived.group.id()));
    // Peers learn of the finish before this rank waits for its sends, or two ranks that each hold
    // a send that the other never receives would wait for ever.
    if (last) {
      engine.shortcuts.endSession();
      membership.finish(progress.session, mailbox);
    }
    pending.forEach(progress::await);
    progress.awaitAbandoned();
    engine.openWorlds.remove(this);
    progress.isInSession = !last;
    allocations.freeAll(member);
    if (last) {
      progress.abandoned.clear();
    }
    // After a failure the transport may still hold scratch memory.
    pending.forEach(Operation::throwIfFailed);
    if (last) {
      mailbox.spaces.release();
    }
  }

  /** Ends the calls of other threads, except those whose message is on its way. */
  private void failBlockedCalls(Member closing) {
    for (Operation call : engine.guard.isShared() ? progress.openCalls() : List.<Operation>of()) {
      boolean isMoving =
          call instanceof Send || (call instanceof Receive receive && receive.isMatched());
      if (!call.async && !isMoving && call.member.belongsTo(closing)) {
        call.fail(Kind.CLOSED, "another thread has closed the communicator");
      }
    }
  }

  private Backend backendOf(Member opened) {
    engine.ids.opened(opened.group);
    mailbox.open(opened.group.id());
    if (progress.observer != null) {
      progress.observer.opened(opened.group);
    }
    return new EngineBackend(engine, this, new Endpoint(opened, progress, mailbox));
  }

  private void endReceivesAndTasks(List<Operation> pending) {
    for (Operation call : pending) {
      if (call instanceof Task) {
        call.fail(
            Kind.INVALID_STATE,
            "it was still pending when the rank finished; await its request first");
      } else {
        var _ = call.cancel();
      }
    }
    for (Operation call : pending) {
      if (call instanceof Receive) {
        progress.await(call);
      }
    }
  }
}
