package dev.tutti.engine.collective;

import dev.tutti.Request;
import dev.tutti.engine.algorithm.RankLayout;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.link.CollectiveOffload;
import dev.tutti.engine.link.Connection;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.AsyncRequest;
import dev.tutti.engine.progress.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Checks and makes the collective calls of one communicator. Each runs the same task, blocking or
 * not.
 */
public final class CollectiveCalls {
  private final Endpoint endpoint;
  private final Tuning tuning;
  private final RankLayout placement;
  private final @Nullable CollectiveOffload offload;
  private final CollectiveArguments arguments;
  private long nextSequence;

  // Blocking calls reuse this, and so allocate nothing.
  private @Nullable CollectiveTask spareTask;
  private @Nullable CollectiveTask spareAsyncTask;

  public CollectiveCalls(Endpoint endpoint, Tuning tuning, Connection connection) {
    this.endpoint = endpoint;
    this.tuning = tuning;
    placement = new RankLayout(endpoint.member, endpoint.mailbox.peers, connection.host());
    offload = connection.offload();
    arguments = new CollectiveArguments(endpoint.member);
  }

  public void run(Invocation call) {
    if (spareTask == null || !spareTask.isReusable()) {
      spareTask = new CollectiveTask(endpoint, tuning, placement, offload);
    }
    CollectiveTask task = spareTask;
    prepare(task, call);
    nextSequence++;
    task.start();
    endpoint.progress.await(task);
    task.throwIfFailed();
    task.call.reset(call.type, call.root, null);
  }

  public Request start(Invocation call) {
    CollectiveTask task =
        spareAsyncTask == null
            ? new CollectiveTask(endpoint, tuning, placement, offload)
            : spareAsyncTask;
    spareAsyncTask = null;
    prepare(task, call);
    endpoint.progress.startAsync(task);
    nextSequence++; // Not for a call that is refused.
    return new CollectiveRequest(task);
  }

  private void prepare(CollectiveTask task, Invocation call) {
    arguments.check(call, task.call);
    task.sequence = nextSequence;
    task.within = call.within;
  }

  /** Gives its task to a later call, unless an observer or another thread may still hold it. */
  private final class CollectiveRequest extends AsyncRequest {
    CollectiveRequest(CollectiveTask task) {
      super(task);
    }

    @Override
    protected Operation keepOfSuccess(Operation operation) {
      if (endpoint.progress.observer != null
          || endpoint.member.guard.isShared()
          || !(operation instanceof CollectiveTask task)) {
        return operation;
      }
      Operation finished = new FinishedCollective(endpoint, task);
      task.call.reset(task.callType(), task.peer(), null);
      spareAsyncTask = task;
      return finished;
    }
  }
}
