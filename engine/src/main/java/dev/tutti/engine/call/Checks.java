package dev.tutti.engine.call;

import static dev.tutti.PointToPoint.ANY_SOURCE;
import static dev.tutti.PointToPoint.ANY_TAG;
import static dev.tutti.PointToPoint.NO_RANK;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import org.jspecify.annotations.Nullable;

/** The checks of single arguments. */
public final class Checks {
  private Checks() {}

  /** Checks what a call says about a message to send, and returns its span. */
  public static Span send(Member member, Invocation call) {
    Span data = readable(member, call, (Span) call.send);
    if (!isRankOrNone(member, call.destination)) {
      throw notARank(member, call, "destination", call.destination);
    }
    if (call.sendTag < 0) {
      throw member.invalid(call, "tag " + call.sendTag + " is outside 0.." + Integer.MAX_VALUE);
    }
    return data;
  }

  /** Checks what a call says about a message to receive, and returns its span. */
  public static Span receive(Member member, Invocation call) {
    Span data = writable(member, call, (Span) call.receive);
    pattern(member, call);
    return data;
  }

  /** Checks a source and a tag that may be wildcards. */
  public static void pattern(Member member, Invocation call) {
    if (call.source != ANY_SOURCE && !isRankOrNone(member, call.source)) {
      throw notARank(member, call, "source", call.source);
    }
    if (call.receiveTag < 0 && call.receiveTag != ANY_TAG) {
      throw member.invalid(
          call, "tag " + call.receiveTag + " is neither ANY_TAG nor in 0.." + Integer.MAX_VALUE);
    }
  }

  public static boolean isRankOrNone(Member member, int rank) {
    return (rank >= 0 && rank < member.group.size()) || rank == NO_RANK;
  }

  public static TuttiException notARank(Member member, Object call, String role, int rank) {
    String given = rank == ANY_SOURCE ? "ANY_SOURCE" : rank == NO_RANK ? "NO_RANK" : "" + rank;
    return member.invalid(
        call, "%s %s is outside 0..%d".formatted(role, given, member.group.size() - 1));
  }

  public static Span readable(Member member, Object call, @Nullable Span data) {
    return usable(member, call, data, "the span to send");
  }

  public static Span writable(Member member, Object call, @Nullable Span data) {
    Span span = usable(member, call, data, "the span to receive into");
    if (span.memory().isReadOnly()) {
      throw member.invalid(call, "the span to receive into, " + span + ", is read-only");
    }
    return span;
  }

  public static TuttiException overlap(Member member, Object call, Span send, Span receive) {
    return member.invalid(
        call,
        "the span to send, %s, overlaps the span to receive into, %s".formatted(send, receive));
  }

  private static Span usable(Member member, Object call, @Nullable Span data, String role) {
    if (data == null) {
      throw member.invalid(call, role + " is null");
    }
    if (!data.memory().isAccessible()) {
      throw member.invalid(call, role + ", " + data + ", is freed or confined to another thread");
    }
    if (member.guard.isShared()) {
      ConfinedMemory.requireNone(member, call, data);
    }
    return data;
  }
}
