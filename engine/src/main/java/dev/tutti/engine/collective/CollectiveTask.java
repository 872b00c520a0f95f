package dev.tutti.engine.collective;

import static java.util.Objects.requireNonNull;

import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.algorithm.ChunkedRun;
import dev.tutti.engine.algorithm.RankLayout;
import dev.tutti.engine.algorithm.SignatureExchange;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.link.CollectiveOffload;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.plan.CallSignature;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import dev.tutti.engine.schedule.Task;
import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Signature;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one collective: admission and checking if those are on, then a takeover or an algorithm. */
final class CollectiveTask extends Task {
  final Collective call;

  /** Counts the communicator's collectives, and so keeps their messages apart. */
  long sequence;

  private final Tuning tuning;
  private final @Nullable CollectiveOffload offload;
  private final ChunkedRun run;
  private boolean prepared;
  private @Nullable SignatureExchange exchange;

  CollectiveTask(
      Endpoint endpoint, Tuning tuning, RankLayout placement, @Nullable CollectiveOffload offload) {
    super(endpoint, null, endpoint.context(Contexts.COLLECTIVE));
    this.tuning = tuning;
    this.offload = offload;
    call = new Collective(member.rank, member.group.size());
    run = new ChunkedRun(call, steps, tuning, placement, member.group);
  }

  @Override
  protected boolean plan(long stage) {
    if (stage == 0) {
      prepared = false;
      run.mayMeetDevices(member.hasDevices);
      planPreliminaries();
      if (steps.size() > 0) {
        return true;
      }
    }
    if (!prepared) {
      prepared = true;
      if (exchange != null) {
        Optional<TuttiException> mismatch = exchange.verdict();
        exchange = null;
        if (mismatch.isPresent()) {
          throw mismatch.get();
        }
      } else if (isTakenOver()) {
        return false;
      }
      run.begin(sequence);
    }
    if (!async) {
      steps.beginDirect();
    }
    boolean hasMore = run.planNext();
    steps.endDirect();
    return hasMore;
  }

  @Override
  protected void withdraw() {
    super.withdraw();
    endpoint.mailbox.dropCollective(endpoint.context(Contexts.COLLECTIVE), sequence);
    // After a mismatch no rank goes on to use what the others have told it.
    if (prepared
        && run.hasToldLocations()
        && requireNonNull(error()).kind() != TuttiException.Kind.COLLECTIVE_MISMATCH) {
      progress.abandoned.add(this);
    }
  }

  private void planPreliminaries() {
    Observer observer = progress.observer;
    if (observer != null && !observer.admits(this)) {
      steps.until(() -> observer.admits(this));
    }
    if (tuning.checked()) {
      exchange = new SignatureExchange(call);
      exchange.plan(steps, ~sequence);
    }
  }

  // Not after an exchange of signatures: those end in any order, and a transport needs the order of
  // the calls.
  private boolean isTakenOver() {
    Optional<BooleanSupplier> takeover =
        offload == null ? Optional.empty() : offload.takeOver(this);
    if (takeover.isPresent()) {
      steps.until(takeover.get());
    }
    return takeover.isPresent();
  }

  @Override
  public CallType callType() {
    return call.kind();
  }

  @Override
  public int peer() {
    return call.root();
  }

  @Override
  public long tag() {
    return sequence;
  }

  @Override
  public Optional<Span> input() {
    return spanOf(call.input);
  }

  @Override
  public Optional<Span> output() {
    return spanOf(call.output);
  }

  @Override
  public List<Access> accesses() {
    return Stream.concat(
            call.input.parts().stream().map(part -> new Access(part, false)),
            call.output.parts().stream().map(part -> new Access(part, true)))
        .toList();
  }

  @Override
  public List<Span> detach() {
    call.input.detach();
    call.output.detach();
    return accesses().stream().map(Access::span).toList();
  }

  @Override
  public Optional<Op> op() {
    return Optional.ofNullable(call.op());
  }

  @Override
  public Optional<Signature> signature() {
    return Optional.of(new CallSignature(call, within));
  }

  @Override
  protected String describe() {
    return CallSignature.describe(call);
  }

  private static Optional<Span> spanOf(Operand operand) {
    return operand.isPresent() ? Optional.of(operand.span()) : Optional.empty();
  }
}
