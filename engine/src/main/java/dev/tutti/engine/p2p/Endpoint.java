package dev.tutti.engine.p2p;

import dev.tutti.engine.call.Member;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.progress.Progress;

/** One rank's end of one communicator: what its operations work with. */
public final class Endpoint {
  public final Member member;
  public final Progress progress;
  public final Mailbox mailbox;
  public final FastPath fastPath;

  private int pendingTasks;

  public Endpoint(Member member, Progress progress, Mailbox mailbox) {
    this.member = member;
    this.progress = progress;
    this.mailbox = mailbox;
    fastPath = new FastPath(mailbox, progress.pending, member.guard);
  }

  /** The context of one of the communicator's channels. */
  public long context(int channel) {
    return Contexts.of(member.group.id(), channel);
  }

  public void addPendingTasks(int count) {
    pendingTasks += count;
    dropMessagesIfClosed();
  }

  /** A closed communicator's pending collectives and routines may still post receives. */
  public void dropMessagesIfClosed() {
    if (member.isClosed() && pendingTasks == 0) {
      mailbox.close(member.group.id());
    }
  }
}
