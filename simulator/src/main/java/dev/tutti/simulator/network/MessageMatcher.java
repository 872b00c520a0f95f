package dev.tutti.simulator.network;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;
import static java.util.Objects.requireNonNull;

import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.matching.PostedReceives;
import dev.tutti.engine.matching.PostedReceives.Posting;
import dev.tutti.engine.matching.UnexpectedMessage;
import dev.tutti.engine.matching.UnexpectedQueue;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.simulator.choice.Move;
import dev.tutti.simulator.setup.Mode;
import dev.tutti.simulator.threads.RankThread;
import dev.tutti.simulator.threads.RunContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides which message each of a rank's receives and probes gets. It mirrors what the engine has
 * posted, and shows the engine a message only when that will match it as decided. A match with no
 * alternative happens at once; the others are {@link Move}s.
 */
@SuppressWarnings("ReferenceEquality") // Calls and messages are told apart by identity.
public final class MessageMatcher {
  /** Each late match costs a look at all the receives, so only so many are late at a time. */
  private static final int MOST_LATE = 64;

  /** A receive or probe without a message yet. */
  private static final class Want {
    final Call call;
    final long serial;
    final long context;
    final int source;
    final long tag;
    final boolean needsMove;
    final Posting<Want> posting = new Posting<>(this);

    Want(Call call, long serial, boolean late) {
      this.call = call;
      this.serial = serial;
      context = Contexts.of(call.group().id(), Contexts.USER);
      source = call.peer() == ANY_SOURCE ? ANY_SOURCE : call.group().jobRank(call.peer());
      tag = call.tag();
      needsMove = source == ANY_SOURCE || (call.isAsync() && (late || isProbe()));
    }

    List<Long> pattern() {
      return List.of(context, (long) source, tag, isProbe() ? serial : -1);
    }

    boolean isProbe() {
      return call.kind() == CallKind.PROBE;
    }
  }

  private final RunContext run;
  private final Node node;
  private final RankThread rank;
  private final boolean matchesLate;
  private final HeldMessages held = new HeldMessages();
  private final PostedReceives<Want> posted = new PostedReceives<>();
  private final Map<Call, Want> wants = new LinkedHashMap<>();
  private final List<Want> probes = new ArrayList<>(0);
  // Those that only a move can match, by what they ask for. Of equal receives, only the first can.
  private final Map<List<Long>, SequencedSet<Want>> needingMoves = new HashMap<>(0);
  private int wantsThatNeedMoves;

  // Whether a closed communicator has lost a receive, which may have been all that wanted a
  // message.
  private boolean mayHoldUnwanted;

  private long nextSerial;

  // In a checked run, the messages that came to closed communicators.
  private final List<Envelope> dropped = new ArrayList<>(0);

  // What probes have made the engine see, and no receive has taken yet.
  private final UnexpectedQueue shown = new UnexpectedQueue();
  private final Map<UnexpectedMessage, Envelope> shownMessages = new LinkedHashMap<>();

  // The probes whose message is on its way to the engine.
  private final List<Call> probesShownTo = new ArrayList<>(0);

  MessageMatcher(RunContext run, Node node, boolean matchesLate) {
    this.run = run;
    this.node = node;
    this.rank = node.rank;
    this.matchesLate = matchesLate;
  }

  void hold(Envelope message) {
    held.add(message);
    run.activity().changed(rank);
    Want receive = receiveFor(message);
    if (receive != null) {
      matchIfForced(receive);
    } else {
      dropIfUnwanted(message);
    }
    if (!probes.isEmpty()) {
      List.copyOf(probes).forEach(this::matchIfForced);
    }
  }

  /** Lets the engine drop the messages of closed communicators, which gives their credit back. */
  void dropUnwanted() {
    held.all().forEach(this::dropIfUnwanted);
    shownMessages
        .entrySet()
        .removeIf(each -> {
          boolean isDropped = node.communicators.isClosed(each.getValue().context);
          if (isDropped) {
            shown.remove(each.getKey());
            noteDropped(each.getValue());
          }
          return isDropped;
        });
  }

  /** Notes a receive or probe that the engine is about to post. */
  public void want(Call call) {
    Want want = new Want(call, nextSerial++, matchesLate && wantsThatNeedMoves < MOST_LATE);
    run.activity().hasSkippedOrders |= matchesLate && wantsThatNeedMoves >= MOST_LATE;
    UnexpectedMessage known =
        shownMessages.isEmpty() ? null : shown.first(want.context, want.source, want.tag);
    if (known != null) {
      if (want.isProbe()) {
        probesShownTo.add(call);
      } else {
        shownMessages.remove(known);
        shown.remove(known);
        // The engine will give the message to this receive, so those probes may need another.
        List<Call> unanswered = List.copyOf(probesShownTo);
        probesShownTo.clear();
        unanswered.forEach(this::want);
      }
      return;
    }
    Envelope waiting =
        want.needsMove || want.isProbe() ? null : held.first(want.context, want.source, want.tag);
    if (waiting != null && (wants.isEmpty() || receiveFor(waiting) == null)) {
      release(waiting);
      return;
    }
    wants.put(call, want);
    if (want.isProbe()) {
      probes.add(want);
    } else {
      posted.add(want.context, want.source, want.tag, want.posting);
    }
    if (want.needsMove) {
      wantsThatNeedMoves++;
      needingMoves.computeIfAbsent(want.pattern(), _ -> new LinkedHashSet<>()).add(want);
    }
    matchIfForced(want);
  }

  /** Notes that a receive or probe is over, which without a match means withdrawn. */
  public void completed(Call call) {
    probesShownTo.remove(call);
    Want want = wants.isEmpty() ? null : wants.get(call);
    if (want != null) {
      forget(want);
      matchAllThatAreForced();
    }
  }

  /** Drops the message of a send that has failed. */
  public void withdraw(Call send) {
    run.activity().changed(rank);
    held.all().stream().filter(message -> (Object) message.send == send).forEach(held::remove);
    dropped.removeIf(message -> (Object) message.send == send);
  }

  boolean mayHaveMoves() {
    return wantsThatNeedMoves > 0;
  }

  public void listMoves(List<Move> moves) {
    if (held.isEmpty()) {
      return;
    }
    List<Want> firsts = new ArrayList<>(needingMoves.size());
    needingMoves.values().forEach(equal -> firsts.add(equal.getFirst()));
    firsts.sort(Comparator.comparingLong(want -> want.serial));
    for (Want want : firsts) {
      for (int source : want.source == ANY_SOURCE ? held.sources() : List.of(want.source)) {
        Envelope message = candidate(want, source);
        if (message != null) {
          Runnable action =
              () -> {
                match(want, message);
                matchAllThatAreForced();
              };
          moves.add(
              rank.move(
                  Move.Kind.MATCH,
                  want.serial,
                  source,
                  message.arrivalNanos,
                  action,
                  () ->
                      "rank %d's %s matches the message from rank %d"
                          .formatted(rank.number, want.call, source)));
        }
      }
    }
  }

  /** The messages that no receive has taken. */
  public List<Envelope> unreceived() {
    List<Envelope> all = new ArrayList<>(dropped);
    all.addAll(shownMessages.values());
    all.addAll(held.all());
    return all;
  }

  /** The message of this sender that the receive or probe could match now, without overtaking. */
  private @Nullable Envelope candidate(Want want, int source) {
    Envelope message = held.first(want.context, source, want.tag);
    if (message == null || !want.isProbe()) {
      return message != null && receiveFor(message) == want ? message : null;
    }
    // The engine must be shown the sender's earlier messages first, so no receive may want those.
    for (Envelope earlier = message; earlier != null; earlier = earlier.previousHeld) {
      if (earlier.context == want.context && receiveFor(earlier) != null) {
        return null;
      }
    }
    return message;
  }

  private void dropIfUnwanted(Envelope message) {
    if (node.communicators.isClosed(message.context) && receiveFor(message) == null) {
      noteDropped(message);
      release(message);
    }
  }

  private void noteDropped(Envelope message) {
    if (run.mode() == Mode.CHECKED) {
      dropped.add(message);
    }
  }

  private @Nullable Want receiveFor(Envelope message) {
    return posted.peek(message.context, message.source, message.tag);
  }

  private boolean matchIfForced(Want want) {
    Envelope message =
        want.needsMove || !wants.containsKey(want.call) ? null : candidate(want, want.source);
    if (message != null) {
      match(want, message);
    }
    return message != null;
  }

  /** A match or a withdrawal can clear the way for receives that stood behind it. */
  private void matchAllThatAreForced() {
    boolean matched = wants.size() > wantsThatNeedMoves;
    while (matched && !held.isEmpty()) {
      matched = false;
      for (Want want : List.copyOf(wants.values())) {
        matched |= matchIfForced(want);
      }
    }
    if (mayHoldUnwanted) {
      mayHoldUnwanted = false;
      dropUnwanted();
    }
  }

  private void match(Want want, Envelope message) {
    forget(want);
    if (!want.isProbe()) {
      release(message);
      return;
    }
    probesShownTo.add(want.call);
    for (Envelope next = null; next != message; ) {
      next = requireNonNull(held.first(want.context, message.source, ANY_TAG));
      shownMessages.put(
          shown.add(next.source, next.context, next.tag, next.type, next.bytes, false), next);
      release(next);
    }
    // The engine answers the probes of other threads from what it is shown, too.
    for (Want other : List.copyOf(probes)) {
      if (shown.first(other.context, other.source, other.tag) != null) {
        forget(other);
        probesShownTo.add(other.call);
      }
    }
  }

  private void release(Envelope message) {
    held.remove(message);
    node.accept(new Inbound.InFlight(message.source, rank.number, message, message.arrivalNanos));
  }

  private void forget(Want want) {
    mayHoldUnwanted |= node.communicators.isClosed(want.context);
    wants.remove(want.call);
    posted.remove(want.posting);
    probes.remove(want);
    if (want.needsMove) {
      wantsThatNeedMoves--;
      needingMoves.computeIfPresent(
          want.pattern(), (_, equal) -> equal.remove(want) && equal.isEmpty() ? null : equal);
    }
  }
}
