package dev.tutti.engine.session;

import dev.tutti.PersistentRequest;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.RepeatedRequest;
import dev.tutti.engine.schedule.RoutineTask;
import dev.tutti.engine.shortcut.Shortcuts;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Courier;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Shortcut;

/** A context of a communicator that only one library uses. */
record PrivateChannel(Endpoint endpoint, Shortcuts shortcuts, long context) implements Channel {
  @Override
  public int rank() {
    return endpoint.member.rank;
  }

  @Override
  public int size() {
    return endpoint.member.group.size();
  }

  @Override
  public PersistentRequest prepare(String name, Routine routine) {
    return new RepeatedRequest(() -> new RoutineTask(endpoint, null, context, name, routine));
  }

  @Override
  public Courier attach(Shortcut shortcut) {
    Member member = endpoint.member;
    member.guard.enter("attach");
    try {
      member.requireOpen("attach");
      member.hasDevices = true;
      return shortcuts.attach(endpoint, context, shortcut);
    } finally {
      member.guard.leave();
    }
  }
}
