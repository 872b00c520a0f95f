package dev.tutti.engine.schedule;

import static java.util.Objects.requireNonNull;

import dev.tutti.TuttiException;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.progress.Operation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs stages of steps as far as it can, and goes on whenever what it waits for is there. */
public abstract class Task extends Operation {
  protected final Endpoint endpoint;
  protected final StepList steps;

  private long stage;
  private boolean hasMoreStages;
  private int next;
  private int incomplete;

  // Whether only the completion of its steps will bring it back.
  private boolean suspended;

  protected Task(Endpoint endpoint, @Nullable Task parent, long context) {
    super(endpoint.member, endpoint.progress, parent);
    this.endpoint = endpoint;
    steps = new StepList(this, endpoint, context);
  }

  /** Lists a stage in {@link #steps}, and says whether another follows. */
  protected abstract boolean plan(long stage);

  @Override
  protected final void begin() {
    stage = 0;
    hasMoreStages = true;
    advance();
  }

  @Override
  protected final void setPending(boolean isPending) {
    endpoint.addPendingTasks(isPending ? 1 : -1);
  }

  /** Runs until it must wait. */
  @Override
  protected final boolean advance() {
    if (isDone()) {
      return false;
    }
    int nextBefore = next;
    long stageBefore = stage;
    try {
      while (runSteps()) {
        steps.clear();
        next = 0;
        if (!hasMoreStages) {
          complete();
          break;
        }
        hasMoreStages = plan(stage++);
      }
    } catch (TuttiException e) {
      fail(e);
    } catch (RuntimeException | Error e) {
      fail(member.error(TuttiException.Kind.RANK_FAILED, outermost().toString(), e.toString(), e));
    }
    return isDone() || next != nextBefore || stage != stageBefore;
  }

  @Override
  protected final void stepCompleted(Operation step) {
    TuttiException error = step.error();
    if (error != null) {
      fail(error);
    } else if (--incomplete == 0 && suspended) {
      suspended = false;
      progress.resume(this);
    }
  }

  /** Says whether the stage is complete. */
  private boolean runSteps() {
    while (next < steps.size() && !isDone()) {
      Step step = steps.get(next);
      switch (step.action) {
        case START -> {
          incomplete++;
          requireNonNull(step.operation).start();
        }
        case FENCE -> {
          if (incomplete > 0) {
            suspended = true;
            return false;
          }
        }
        case UNTIL -> {
          if (!requireNonNull(step.condition).getAsBoolean()) {
            progress.pollAgain(this);
            return false;
          }
        }
        default -> step.compute(endpoint.mailbox.spaces, progress.idleStrategy);
      }
      next++;
    }
    suspended = incomplete > 0;
    return !suspended && !isDone();
  }

  /** A long wait asks this again and again, so it allocates nothing. */
  @Override
  public final @Nullable String obstacle(boolean blocked) {
    for (int i = 0; i < steps.size(); i++) {
      Operation step = incompleteStep(i);
      String obstacle = step == null ? null : step.obstacle(blocked);
      if (obstacle != null) {
        return obstacle;
      }
    }
    return null;
  }

  /** The scratch memory is not given back, as the transport may still be using it. */
  @Override
  protected void withdraw() {
    for (Operation step : incompleteSteps()) {
      step.abandon(requireNonNull(error()));
    }
  }

  @Override
  public final int[] awaitedRanks() {
    // A profile asks while the program is still cold, when streams are slow.
    Set<Integer> awaited = new LinkedHashSet<>();
    for (int i = 0; i < steps.size(); i++) {
      Operation step = incompleteStep(i);
      for (int rank : step == null ? new int[0] : step.awaitedRanks()) {
        awaited.add(rank);
      }
    }
    int[] ranks = new int[awaited.size()];
    int count = 0;
    for (int rank : awaited) {
      ranks[count++] = rank;
    }
    return ranks;
  }

  /** Whether a stage is still to be planned, here or in a routine that this stage calls. */
  final boolean hasUnplannedStages() {
    return hasMoreStages
        || IntStream.range(0, steps.size())
            .anyMatch(i ->
                steps.get(i).action == Step.Action.START
                    && steps.get(i).operation instanceof Task called
                    && (i >= next || (!called.isDone() && called.hasUnplannedStages())));
  }

  private List<Operation> incompleteSteps() {
    return IntStream.range(0, steps.size())
        .mapToObj(this::incompleteStep)
        .filter(Objects::nonNull)
        .toList();
  }

  private @Nullable Operation incompleteStep(int index) {
    Step step = steps.get(index);
    Operation operation = step.action == Step.Action.START ? step.operation : null;
    return operation == null || operation.isDone() ? null : operation;
  }
}
