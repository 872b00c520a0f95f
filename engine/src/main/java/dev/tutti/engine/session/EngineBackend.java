package dev.tutti.engine.session;

import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.Backend;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.collective.CollectiveCalls;
import dev.tutti.engine.link.Membership;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.p2p.Endpoint;
import dev.tutti.engine.p2p.MessageCalls;
import dev.tutti.engine.spi.Failure;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Observer.Query;
import dev.tutti.spi.Channel;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out the calls of one communicator on the engine. */
final class EngineBackend implements Backend {
  private static final int HIGHEST_EXIT_STATUS = 255;
  private static final Duration LONGEST_COMPUTE = Duration.ofDays(365);

  // What each rank contributes to a split.
  private static final int COLOR = 0;
  private static final int KEY = 1;
  private static final int FREE_ID = 2;
  private static final int SPLIT_FIELDS = 3;

  final RankEngine engine;

  private final World world;
  private final Endpoint endpoint;
  private final Member member;
  private final Membership membership;
  private final MessageCalls messages;
  private final CollectiveCalls collectives;
  private int nextChannel = Contexts.FIRST_PRIVATE;

  EngineBackend(RankEngine engine, World world, Endpoint endpoint) {
    this.engine = engine;
    this.world = world;
    this.endpoint = endpoint;
    member = endpoint.member;
    membership = engine.connection.membership();
    messages = new MessageCalls(endpoint);
    collectives = new CollectiveCalls(endpoint, world.tuning, engine.connection);
  }

  @Override
  public int rank() {
    return member.rank;
  }

  @Override
  public int size() {
    return member.group.size();
  }

  @Override
  public CallGuard guard() {
    return member.guard;
  }

  @Override
  public @Nullable Status message(Invocation call) {
    member.requireOpen(call);
    return messages.call(call);
  }

  @Override
  public void collective(Invocation call) {
    member.requireOpen(call);
    collectives.run(call);
  }

  @Override
  public Request request(Invocation call) {
    member.requireOpen(call);
    return call.type.isCollective() ? collectives.start(call) : messages.request(call);
  }

  @Override
  public Backend derive(Invocation call) {
    member.requireOpen(call);
    Group group =
        engine.ids.withBid(bid ->
            switch (call.type) {
              case SPLIT -> split(call, bid);
              case SUBSET -> Subset.agree(endpoint, call, bid);
              default -> duplicate(call, bid);
            });
    // Another thread may have closed the world meanwhile.
    member.requireOpen(call);
    return world.derive(call.type, member, group);
  }

  @Override
  public int translateRank(int rank, Backend other) {
    if (!Checks.isRankOrNone(member, rank)) {
      throw Checks.notARank(member, CallType.TRANSLATE_RANK, "rank", rank);
    }
    Group target = ((EngineBackend) other).member.group;
    return rank != NO_RANK && target.contains(member.jobRank(rank))
        ? target.rankOf(member.jobRank(rank))
        : NO_RANK;
  }

  private Group split(Invocation call, int bid) {
    int[] all = new int[SPLIT_FIELDS * size()];
    Span own = Span.of(new int[] {call.color, call.key, bid});
    collective(call.collective(own, Span.of(all), null, NO_RANK));
    int id =
        IntStream.range(0, size())
            .map(rank -> all[SPLIT_FIELDS * rank + FREE_ID])
            .max()
            .orElseThrow();
    int[] jobRanks =
        IntStream.range(0, size())
            .filter(rank -> all[SPLIT_FIELDS * rank + COLOR] == call.color)
            .boxed()
            .sorted(Comparator.comparingInt(rank -> all[SPLIT_FIELDS * rank + KEY]))
            .mapToInt(member.group::jobRank)
            .toArray();
    return Group.of(id, jobRanks);
  }

  private Group duplicate(Invocation call, int bid) {
    Span id = Span.of(new int[] {bid});
    collective(call.collective(id, id, Op.MAX, NO_RANK));
    return member.group.withId(id.getInt(0));
  }

  @Override
  public Span allocate(ElementType type, long length) {
    member.requireOpen(CallType.ALLOCATE);
    if (type == null) {
      throw member.invalid(CallType.ALLOCATE, "the type is null");
    }
    return world.allocations.allocate(member, type, length);
  }

  @Override
  public void free(Span allocated) {
    member.requireOpen(CallType.FREE);
    world.allocations.free(member, allocated);
  }

  @Override
  public Channel openChannel() {
    member.requireOpen(CallType.OPEN_CHANNEL);
    if (nextChannel == Contexts.SUBSETS) {
      throw member.error(
          TuttiException.Kind.INVALID_STATE,
          CallType.OPEN_CHANNEL,
          "all " + nextChannel + " channels are used");
    }
    return new PrivateChannel(endpoint, engine.shortcuts, endpoint.context(nextChannel++));
  }

  @Override
  public boolean isOver() {
    // A broken rank has already thrown the error that matters.
    return member.isClosed() || member.guard.isBroken();
  }

  @Override
  public void close() {
    if (isOver()) {
      return;
    }
    member.close();
    if (engine.progress.observer != null) {
      engine.progress.observer.closed(member.group);
    }
    world.closed(endpoint);
  }

  @Override
  public String hostName() {
    return world.hostName();
  }

  @Override
  public TransportInfo transport() {
    return membership.info();
  }

  @Override
  public double time() {
    return (engine.progress.answer(Query.TIME, engine.connection.idleStrategy().nanoTime())
            - world.startNanos)
        / 1e9;
  }

  @Override
  public void declareCompute(Duration time) {
    if (time == null || time.isNegative() || time.compareTo(LONGEST_COMPUTE) > 0) {
      throw member.invalid(
          CallType.DECLARE_COMPUTE, "time " + time + " is outside 0.." + LONGEST_COMPUTE);
    }
    engine.connection.idleStrategy().computed(time.toNanos());
  }

  @Override
  public void abort(int status, String reason) {
    if (status < 1 || status > HIGHEST_EXIT_STATUS) {
      throw member.invalid(
          CallType.ABORT,
          "status %d is outside 1..%d (the reason was: %s)"
              .formatted(status, HIGHEST_EXIT_STATUS, reason));
    }
    throw membership.abort(Failure.aborted(membership.rank(), status, reason));
  }

  @Override
  public RuntimeException fail(Throwable cause) {
    RuntimeException thrown = membership.abort(Failure.thrown(membership.rank(), cause));
    // The job is over, but the process lives on. A transport to peers may still hold addresses.
    if (membership.size() == 1) {
      world.allocations.releaseAll();
    }
    return thrown;
  }

  @Override
  public String toString() {
    return member.name(member.rank);
  }
}
