package dev.tutti.diagnostics.journal;

import dev.tutti.PointToPoint;
import dev.tutti.engine.call.CallType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All of a call that a replay must repeat, except the data. A rank's calls count from 1, and a
 * communicator, channel or request has the number of the call that made it.
 *
 * @param isAsync whether it is the form of the method that returns a request
 * @param subject the communicator or channel, or 0 for a call on requests
 * @param numbers the method's parameters, or the requests as {@link #requests} gives them
 * @param op the name of a reduction's op
 * @param shapes the spans and blocks, in the order of the parameters
 */
public record CallSummary(
    CallType method,
    boolean isAsync,
    long subject,
    List<Long> numbers,
    String op,
    List<Shape> shapes) {
  private static final int MOST_SHOWN = 16;
  private static final int ABBREVIATED = MOST_SHOWN + 2;

  /** Makes a summary equal to itself as read back. */
  public CallSummary {
    op = op.isEmpty() ? op : FrameOutput.stored(op);
  }

  /**
   * Stands for a list of requests in constant space, so that a loop over a long list makes a
   * journal of linear size. A long list becomes its first 16, its length and a hash of it all.
   */
  public static long[] requests(long[] all) {
    if (all.length <= MOST_SHOWN) {
      return all;
    }
    long hash = 0;
    for (long number : all) {
      hash = (Long.rotateLeft(hash, 27) + number) * 0x9E3779B97F4A7C15L;
    }
    long[] abbreviated = Arrays.copyOf(all, ABBREVIATED);
    abbreviated[MOST_SHOWN] = all.length;
    abbreviated[MOST_SHOWN + 1] = hash;
    return abbreviated;
  }

  /** Whether {@link #requests} can give so many numbers. */
  static boolean isCountOfRequests(int count) {
    return (count > 0 && count <= MOST_SHOWN) || count == ABBREVIATED;
  }

  /** The same call with other shapes. */
  public CallSummary withShapes(List<Shape> others) {
    return new CallSummary(method, isAsync, subject, numbers, op, others);
  }

  /** The names of the numbers that a call has, unless it is one on requests. */
  static List<String> parameters(CallType method) {
    return switch (method) {
      case SPLIT -> List.of("color", "key");
      case ABORT -> List.of("status");
      case SUBSET -> List.of("ranks", "with the hash");
      case TRANSLATE_RANK -> List.of("rank", "to the communicator of call");
      case SEND, PREPARE_SEND, SEND_SYNCHRONOUS -> List.of("to", "tag");
      case RECEIVE, RECEIVE_NEW, PREPARE_RECEIVE, PROBE, TRY_PROBE -> List.of("from", "tag");
      case SEND_RECEIVE -> List.of("to", "tag", "from", "tag");
      default -> method.isRooted ? List.of("root") : List.of();
    };
  }

  /** How many numbers a call returns. */
  public static int answerCount(CallType method) {
    return switch (method) {
      case OPEN, SPLIT, DUPLICATE, SUBSET -> 2;
      case TIME,
          TRY_PROBE,
          TEST,
          CANCEL,
          TEST_ALL,
          AWAIT_ANY,
          TEST_ANY,
          AWAIT_SOME,
          TEST_SOME,
          TRANSLATE_RANK ->
          1;
      default -> 0;
    };
  }

  /** A source as the format has it, in which -1 and {@code ANY_SOURCE} have changed places. */
  public static long source(long source) {
    return source == PointToPoint.ANY_SOURCE ? -1 : source == -1 ? PointToPoint.ANY_SOURCE : source;
  }

  /** The method's name. */
  public String name() {
    return method + (isAsync ? "Async" : "");
  }

  /** Such as {@code send(int[4], to 1, tag 7)}. */
  @Override
  public String toString() {
    List<String> words = new ArrayList<>();
    shapes.stream().map(Shape::toString).forEach(words::add);
    if (!op.isEmpty()) {
      words.add(op);
    }
    for (int i = 0; i < Math.min(numbers.size(), MOST_SHOWN); i++) {
      String parameter = method.isOnRequests() ? "request of call" : parameters(method).get(i);
      words.add(parameter + " " + value(parameter, numbers.get(i)));
    }
    if (numbers.size() > MOST_SHOWN) {
      words.add((numbers.get(MOST_SHOWN) - MOST_SHOWN) + " more");
    }
    return name() + "(" + String.join(", ", words) + ")";
  }

  private static String value(String parameter, long value) {
    if (value == PointToPoint.NO_RANK && (parameter.equals("to") || parameter.equals("from"))) {
      return "NO_RANK";
    }
    return value == -1 && (parameter.equals("from") || parameter.equals("tag"))
        ? "any"
        : "" + (parameter.equals("from") ? source(value) : value);
  }
}
