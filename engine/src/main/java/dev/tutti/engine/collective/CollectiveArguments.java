package dev.tutti.engine.collective;

import dev.tutti.Blocks;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.call.CallType;
import dev.tutti.engine.call.Checks;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.Member;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Operand;
import org.jspecify.annotations.Nullable;

/** Checks a collective's arguments, and describes the call with them. */
final class CollectiveArguments {
  private final Member member;
  private final int size;
  private Invocation given = new Invocation();

  CollectiveArguments(Member member) {
    this.member = member;
    this.size = member.group.size();
  }

  void check(Invocation given, Collective call) {
    this.given = given;
    CallType kind = given.type;
    if (kind.isRooted && (given.root < 0 || given.root >= size)) {
      throw Checks.notARank(member, given, "root", given.root);
    }
    call.reset(kind, given.root, given.op);
    boolean atRoot = !kind.isRooted || given.root == member.rank;
    switch (kind.layout) {
      case NO_COLLECTIVE, EMPTY -> {}
      case ONE_SPAN ->
          (atRoot ? call.input : call.output)
              .set(atRoot ? readable(given.send) : writable(given.receive));
      case TO_BLOCKS -> {
        call.input.set(readable(given.send));
        if (atRoot) {
          blocksBeside(call.input.span(), call.output, given.receive, true);
        }
      }
      case FROM_BLOCKS -> {
        call.output.set(writable(given.receive));
        if (atRoot) {
          blocksBeside(call.output.span(), call.input, given.send, false);
        }
      }
      case BLOCKS_TO_BLOCKS -> {
        if (kind.isUneven) {
          alltoallv(call, blocks(given.send, false), blocks(given.receive, true));
        } else {
          alltoall(call, readable(given.send), writable(given.receive));
        }
      }
      case ALIKE -> {
        call.input.set(readable(given.send));
        if (atRoot) {
          call.output.set(writable(given.receive));
          sameShape(call.input.span(), call.output.span());
          sameOrApart(call.input.span(), call.output.span());
        }
      }
    }
    if (kind.isReducing) {
      op(call, given.op, given.send);
    }
  }

  /** Sets an operand of one block per rank, of which this rank's must be like {@code own}. */
  private void blocksBeside(
      Span own, Operand operand, @Nullable Object argument, boolean receives) {
    Blocks blocks = given.type.isUneven ? blocks(argument, receives) : null;
    Span all = blocks != null ? blocks.span() : receives ? writable(argument) : readable(argument);
    Span send = receives ? own : all;
    Span receive = receives ? all : own;
    sameType(send, receive);
    if (blocks != null) {
      ownCount(blocks, own.length());
      operand.set(blocks);
    } else if (all.length() == own.length() * size) {
      operand.set(all, own.length());
    } else {
      throw invalid(
          "%d ranks with %s each need %d elements to %s, not %d"
              .formatted(
                  size,
                  own,
                  own.length() * size,
                  receives ? "receive into" : "send",
                  all.length()));
    }
    if (own.overlaps(all)) {
      for (int rank = 0; rank < size; rank++) {
        Span block =
            blocks != null ? blocks.block(rank) : all.slice(rank * own.length(), own.length());
        if (own.overlaps(block) && !(rank == member.rank && isSame(own, block))) {
          throw Checks.overlap(member, given, send, receive);
        }
      }
    }
  }

  private void alltoall(Collective call, Span send, Span receive) {
    sameShape(send, receive);
    if (send.length() % size != 0) {
      throw invalid("%s cannot be cut into %d equal blocks".formatted(send, size));
    }
    apart(send, receive);
    call.input.set(send, send.length() / size);
    call.output.set(receive, send.length() / size);
  }

  private void alltoallv(Collective call, Blocks send, Blocks receive) {
    sameType(send.span(), receive.span());
    ownCount(receive, send.count(member.rank));
    if (send.span().overlaps(receive.span())) {
      for (int to = 0; to < size; to++) {
        for (int from = 0; from < size && send.count(to) > 0; from++) {
          apart(send.block(to), receive.block(from));
        }
      }
    }
    call.input.set(send);
    call.output.set(receive);
  }

  private void op(Collective call, @Nullable Op op, @Nullable Object send) {
    if (op == null) {
      throw invalid("the op is null");
    }
    if (!op.supports(call.type())) {
      throw invalid(op + " cannot combine " + call.type() + "s");
    }
    if (given.type == CallType.EXCLUSIVE_SCAN && !op.hasIdentity(call.type())) {
      throw invalid(op + " has no identity to give rank 0; add one with withIdentity");
    }
    if (op.width() == 1) {
      return;
    }
    if (send instanceof Blocks blocks) {
      for (int rank = 0; rank < size; rank++) {
        wholeItems(op, blocks.count(rank));
      }
    } else {
      wholeItems(op, (call.output.isPresent() ? call.output : call.input).span().length());
    }
  }

  private void wholeItems(Op op, long length) {
    if (length % op.width() != 0) {
      throw invalid(
          "%s combines items of %d elements, but the length is %d"
              .formatted(op, op.width(), length));
    }
  }

  private Blocks blocks(@Nullable Object argument, boolean receives) {
    String role = receives ? "the blocks to receive into" : "the blocks to send";
    if (!(argument instanceof Blocks blocks)) {
      throw invalid(role + " are null");
    }
    if (blocks.size() != size) {
      throw invalid("%s are %d, for %d ranks".formatted(role, blocks.size(), size));
    }
    if (!receives) {
      readable(blocks.span());
    } else if (blocks.isDisjoint()) {
      writable(blocks.span());
    } else {
      throw invalid(role + " overlap one another");
    }
    return blocks;
  }

  private void ownCount(Blocks blocks, long length) {
    if (blocks.count(member.rank) != length) {
      throw invalid(
          "this rank's own block has %d elements on one side and %d on the other"
              .formatted(blocks.count(member.rank), length));
    }
  }

  private void sameShape(Span send, Span receive) {
    sameType(send, receive);
    if (send.length() != receive.length()) {
      throw invalid(
          "the span to send, %s, and the span to receive into, %s, differ in length"
              .formatted(send, receive));
    }
  }

  private void sameType(Span send, Span receive) {
    if (send.type() != receive.type()) {
      throw invalid(
          "the span to send, %s, and the span to receive into, %s, differ in type"
              .formatted(send, receive));
    }
  }

  private void sameOrApart(Span send, Span receive) {
    if (!isSame(send, receive)) {
      apart(send, receive);
    }
  }

  private void apart(Span send, Span receive) {
    if (send.overlaps(receive)) {
      throw Checks.overlap(member, given, send, receive);
    }
  }

  /** Whether two spans of one type and length view the same elements. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Span a, Span b) {
    if (a == b) {
      return true;
    }
    boolean same = a.memory().sharesAddressesWith(b.memory());
    for (long i = 0; same && i < a.length(); i += Math.min(a.runLength(i), b.runLength(i))) {
      same = a.memory().address() + a.byteOffset(i) == b.memory().address() + b.byteOffset(i);
    }
    return same;
  }

  private Span readable(@Nullable Object span) {
    return Checks.readable(member, given, (Span) span);
  }

  private Span writable(@Nullable Object span) {
    return Checks.writable(member, given, (Span) span);
  }

  private TuttiException invalid(String problem) {
    return member.invalid(given, problem);
  }
}
