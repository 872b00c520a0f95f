package dev.tutti.testing.program;

import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.testing.memory.GuardedSpan;
import dev.tutti.testing.model.Values;

/**
 * One message of a step.
 *
 * @param slack how much longer the span that receives it is
 */
record PlannedMessage(int source, int destination, int tag, Values values, int slack) {
  static PlannedMessage draw(StepData draw, int source, int destination, int tag, int items) {
    int slack = 1 + draw.random.nextInt(3);
    boolean isShort = draw.step.has(Twist.SHORT_MESSAGES);
    draw.note(Feature.SHORT_MESSAGE, isShort);
    draw.note(Feature.MESSAGE_TO_SELF, source == destination);
    return new PlannedMessage(source, destination, tag, draw.values(items), isShort ? slack : 0);
  }

  Span toSend(RankPart part) {
    return part.input("the message to rank " + destination, values);
  }

  Span toReceive(RankPart part) {
    GuardedSpan span = part.span("the message from rank " + source, values.length() + slack);
    span.expect(0, values.bits());
    return span.span();
  }

  void checkStatus(RankPart part, Status status) {
    part.check("the status", status, new Status(source, tag, values.type(), values.length()));
  }

  @Override
  public String toString() {
    String room = slack == 0 ? "" : " into " + (values.length() + slack);
    return "%d->%d tag %d %s%s".formatted(source, destination, tag, values, room);
  }
}
