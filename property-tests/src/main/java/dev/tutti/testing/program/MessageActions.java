package dev.tutti.testing.program;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.Communicator.NO_RANK;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.testing.memory.GuardedSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Point-to-point steps. All use the same few tags: a rank posts its receives in the order of the
 * steps, so the rule on order alone decides which message each gets.
 */
final class MessageActions {
  private static final List<Integer> TAGS = List.of(0, 0, 1, Integer.MAX_VALUE);

  private MessageActions() {}

  static Action messages(StepData draw) {
    IntSupplier anyRank = () -> draw.random.nextInt(draw.size);
    int first = anyRank.getAsInt();
    List<PlannedMessage> letters =
        draw.step.has(Twist.ONE_PAIR)
            ? letters(draw, () -> first, () -> (first + 1) % draw.size, TAGS)
            : letters(draw, anyRank, anyRank, TAGS);
    boolean anyTag = draw.step.has(Twist.ANY_TAG);
    return part -> {
      if (part.blocks()) {
        // Every rank follows the one list, so no send needs a buffer.
        letters.forEach(letter -> pass(part, letter, anyTag ? ANY_TAG : letter.tag()));
        return;
      }
      List<PlannedMessage> incoming = new ArrayList<>(letters);
      incoming.removeIf(letter -> letter.destination() != part.rank);
      if (!anyTag) {
        incoming.sort(Comparator.comparingInt(PlannedMessage::tag).reversed());
      }
      List<PlannedMessage> outgoing = new ArrayList<>(letters);
      outgoing.removeIf(letter -> letter.source() != part.rank);
      boolean persistent = draw.step.has(Twist.PERSISTENT);
      while (!incoming.isEmpty() || !outgoing.isEmpty()) {
        if (incoming.isEmpty() || (!outgoing.isEmpty() && part.random.nextBoolean())) {
          startSend(part, outgoing.removeFirst(), persistent);
        } else {
          PlannedMessage letter = incoming.removeFirst();
          startReceive(part, letter, anyTag ? ANY_TAG : letter.tag(), persistent);
        }
      }
    };
  }

  /** Any sender may come first, but each one's messages must come in order. */
  static Action wildcards(StepData draw) {
    boolean anyTag = draw.step.has(Twist.ANY_TAG);
    List<PlannedMessage> letters =
        letters(
            draw,
            () -> draw.random.nextInt(draw.size),
            () -> draw.root,
            anyTag ? TAGS : List.of(0));
    int room =
        letters.stream().mapToInt(each -> each.values().length() + each.slack()).max().orElse(0);
    return part -> {
      letters.stream()
          .filter(letter -> letter.source() == part.rank)
          .forEach(letter -> startSend(part, letter, false));
      List<PlannedMessage> due = new ArrayList<>(part.rank == draw.root ? letters : List.of());
      while (!due.isEmpty()) {
        receiveAny(part, due, room, anyTag ? ANY_TAG : 0, draw.step.has(Twist.PROBED));
      }
      // Or a wildcard could take a message of the next step.
      part.comm.barrier();
    };
  }

  static Action ring(StepData draw) {
    int distance = 1 + draw.step.extra();
    boolean closed = draw.step.has(Twist.PERIODIC);
    List<PlannedMessage> letters = new ArrayList<>();
    for (int rank = 0; rank + (closed ? 0 : distance) < draw.size; rank++) {
      letters.add(
          PlannedMessage.draw(draw, rank, (rank + distance) % draw.size, 1, draw.step.items()));
    }
    draw.show("messages", letters);
    return part -> {
      Optional<PlannedMessage> out =
          letters.stream().filter(it -> it.source() == part.rank).findAny();
      Optional<PlannedMessage> in =
          letters.stream().filter(it -> it.destination() == part.rank).findAny();
      Status status =
          part.comm.sendReceive(
              out.map(it -> it.toSend(part)).orElseGet(() -> part.span("unsent", 1).span()),
              out.map(PlannedMessage::destination).orElse(NO_RANK),
              1,
              in.map(it -> it.toReceive(part)).orElseGet(() -> part.span("unfilled", 1).span()),
              in.map(PlannedMessage::source).orElse(NO_RANK),
              1);
      in.ifPresentOrElse(
          it -> it.checkStatus(part, status),
          () -> part.check("the count from no rank", status.count(), 0L));
    };
  }

  private static List<PlannedMessage> letters(
      StepData draw, IntSupplier source, IntSupplier destination, List<Integer> tags) {
    List<PlannedMessage> letters = new ArrayList<>();
    for (int i = 0; i <= draw.step.extra(); i++) {
      int tag = tags.get(draw.random.nextInt(tags.size()));
      // Only a few are long, so that short ones have the chance to overtake them.
      int items = i == 0 ? draw.step.items() : Math.min(draw.count(), i < 3 ? 1 << 30 : 100);
      letters.add(PlannedMessage.draw(draw, source.getAsInt(), destination.getAsInt(), tag, items));
    }
    long lines =
        letters.stream()
            .map(it -> List.of(it.source(), it.destination(), it.tag()))
            .distinct()
            .count();
    draw.note(Feature.ORDER_MATTERS, lines < letters.size());
    return draw.show("messages", letters);
  }

  private static void pass(RankPart part, PlannedMessage letter, int tag) {
    Communicator comm = part.comm;
    int rank = part.rank;
    if (letter.source() == rank && letter.destination() == rank) {
      Span data = letter.toSend(part);
      letter.checkStatus(
          part, comm.sendReceive(data, rank, letter.tag(), letter.toReceive(part), rank, tag));
    } else if (letter.source() == rank) {
      comm.send(letter.toSend(part), letter.destination(), letter.tag());
    } else if (letter.destination() == rank) {
      letter.checkStatus(part, comm.receive(letter.toReceive(part), letter.source(), tag));
    }
  }

  private static void startSend(RankPart part, PlannedMessage letter, boolean persistent) {
    Span data = letter.toSend(part);
    if (persistent) {
      start(part, part.comm.prepareSend(data, letter.destination(), letter.tag()), _ -> {});
    } else {
      part.requests.add(part.comm.sendAsync(data, letter.destination(), letter.tag()));
    }
  }

  private static void startReceive(
      RankPart part, PlannedMessage letter, int tag, boolean persistent) {
    Span data = letter.toReceive(part);
    Consumer<Status> check = status -> letter.checkStatus(part, status);
    if (persistent) {
      start(part, part.comm.prepareReceive(data, letter.source(), tag), check);
    } else {
      part.pend(part.comm.receiveAsync(data, letter.source(), tag), check);
    }
  }

  static void start(RankPart part, PersistentRequest request, Consumer<Status> check) {
    request.start();
    part.pend(request, check.andThen(_ -> request.close()));
  }

  private static void receiveAny(
      RankPart part, List<PlannedMessage> due, int room, int tag, boolean probes) {
    GuardedSpan span = part.span("a message from any rank", room);
    Status status;
    if (probes) {
      status = part.comm.probe(ANY_SOURCE, tag);
      part.check(
          "the status after a probe",
          part.comm.receive(span.span(), status.source(), status.tag()),
          status);
    } else {
      status = part.comm.receive(span.span(), ANY_SOURCE, tag);
    }
    PlannedMessage letter =
        due.stream()
            .filter(it -> it.source() == status.source())
            .findFirst()
            .orElse(due.getFirst());
    due.remove(letter);
    letter.checkStatus(part, status);
    span.expect(0, letter.values().bits());
  }
}
