package dev.tutti.engine.call;

import static dev.tutti.engine.call.CallType.Trait.NEEDS_ALL;
import static dev.tutti.engine.call.CallType.Trait.REDUCING;
import static dev.tutti.engine.call.CallType.Trait.ROOTED;
import static dev.tutti.engine.call.CallType.Trait.UNEVEN;
import static dev.tutti.engine.call.CallType.Trait.WITHOUT_DATA;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import java.util.List;

/**
 * Every call that the library's others are written on. Checks, algorithms, reports and journals
 * take what they need from this table.
 */
public enum CallType {
  OPEN(1, "Tutti.open"),
  CLOSE(2, "close"),
  SPLIT(3, "split", Layout.TO_BLOCKS, NEEDS_ALL, WITHOUT_DATA),
  DUPLICATE(4, "duplicate", Layout.ALIKE, NEEDS_ALL, WITHOUT_DATA),
  ALLOCATE(5, "allocate"),
  FREE(6, "free"),
  TIME(7, "time"),
  DECLARE_COMPUTE(8, "declareCompute"),
  ABORT(9, "abort"),
  OPEN_CHANNEL(10, "openChannel"),
  PREPARE_ROUTINE(11, "prepare"),
  SUBSET(12, "subset"),
  TRANSLATE_RANK(13, "translateRank"),

  SEND(20, "send"),
  RECEIVE(21, "receive"),
  SEND_RECEIVE(22, "sendReceive"),
  PROBE(23, "probe"),
  TRY_PROBE(24, "tryProbe"),
  PREPARE_SEND(25, "prepareSend"),
  PREPARE_RECEIVE(26, "prepareReceive"),
  SEND_SYNCHRONOUS(27, "sendSynchronous"),
  /** A receive that allocates its memory. */
  RECEIVE_NEW(28, "receive"),

  START(30, "start"),
  AWAIT(31, "await"),
  TEST(32, "test"),
  CANCEL(33, "cancel"),
  AWAIT_ALL(34, "awaitAll"),
  TEST_ALL(35, "testAll"),
  AWAIT_ANY(36, "awaitAny"),
  TEST_ANY(37, "testAny"),
  AWAIT_SOME(38, "awaitSome"),
  TEST_SOME(39, "testSome"),

  BARRIER(40, "barrier", Layout.EMPTY, NEEDS_ALL, WITHOUT_DATA),
  BROADCAST(41, "broadcast", Layout.ONE_SPAN, ROOTED),
  GATHER(42, "gather", Layout.TO_BLOCKS, ROOTED),
  GATHERV(43, "gatherv", Layout.TO_BLOCKS, ROOTED, UNEVEN),
  SCATTER(44, "scatter", Layout.FROM_BLOCKS, ROOTED),
  SCATTERV(45, "scatterv", Layout.FROM_BLOCKS, ROOTED, UNEVEN),
  ALLGATHER(46, "allgather", Layout.TO_BLOCKS, NEEDS_ALL),
  ALLGATHERV(47, "allgatherv", Layout.TO_BLOCKS, UNEVEN),
  ALLTOALL(48, "alltoall", Layout.BLOCKS_TO_BLOCKS, NEEDS_ALL),
  ALLTOALLV(49, "alltoallv", Layout.BLOCKS_TO_BLOCKS, UNEVEN),
  REDUCE(50, "reduce", Layout.ALIKE, REDUCING, ROOTED),
  ALLREDUCE(51, "allreduce", Layout.ALIKE, REDUCING, NEEDS_ALL),
  REDUCE_SCATTER(52, "reduceScatter", Layout.FROM_BLOCKS, REDUCING, NEEDS_ALL),
  REDUCE_SCATTERV(53, "reduceScatterv", Layout.FROM_BLOCKS, REDUCING, UNEVEN),
  SCAN(54, "scan", Layout.ALIKE, REDUCING),
  EXCLUSIVE_SCAN(55, "exclusiveScan", Layout.ALIKE, REDUCING);

  /** How what a collective sends relates to what it receives. */
  public enum Layout {
    NO_COLLECTIVE,
    EMPTY,
    /** One span, which the root sends and the others receive into. */
    ONE_SPAN,
    /** Two spans of one length. In a rooted call only the root receives. */
    ALIKE,
    /** A span becomes one block of the output. In a rooted call only the root receives. */
    TO_BLOCKS,
    /** One block of the input becomes a span. In a rooted call only the root sends. */
    FROM_BLOCKS,
    BLOCKS_TO_BLOCKS
  }

  enum Trait {
    ROOTED,
    UNEVEN,
    REDUCING,
    NEEDS_ALL,
    WITHOUT_DATA
  }

  /** What journals store, so it never changes. */
  public final int code;

  public final Layout layout;
  public final boolean isRooted;

  /** Whether its blocks are {@code Blocks} of any lengths, rather than equal parts of a span. */
  public final boolean isUneven;

  public final boolean isReducing;

  /** Whether each rank's result depends on every other rank. */
  public final boolean needsAll;

  /** Whether the program passes spans to the collective. */
  public final boolean hasData;

  /** What observers are told. */
  public final CallKind kind;

  /** The name of its form that returns a request. */
  public final String asyncName;

  private final String method;

  CallType(int code, String method) {
    this(code, method, Layout.NO_COLLECTIVE);
  }

  CallType(int code, String method, Layout layout, Trait... given) {
    List<Trait> traits = List.of(given);
    this.code = code;
    this.method = method;
    asyncName = method + "Async";
    this.layout = layout;
    isRooted = traits.contains(ROOTED);
    isUneven = traits.contains(UNEVEN);
    isReducing = traits.contains(REDUCING);
    needsAll = traits.contains(NEEDS_ALL);
    hasData = !traits.contains(WITHOUT_DATA);
    kind = kindNamed(method);
  }

  /** The type of a call that the engine has shown to an observer. */
  public static CallType of(Call call) {
    return ((TypedCall) call).callType();
  }

  public boolean isCollective() {
    return layout != Layout.NO_COLLECTIVE;
  }

  /** Whether it sends one message, or declares that. */
  public boolean isSend() {
    return this == SEND || this == PREPARE_SEND || this == SEND_SYNCHRONOUS;
  }

  /** Whether it is called on a request, or on a list of them. */
  public boolean isOnRequests() {
    return code >= START.code && code <= TEST_SOME.code;
  }

  /** Whether it asks without waiting. */
  public boolean isPoll() {
    return this == TEST
        || this == TEST_ALL
        || this == TEST_ANY
        || this == TEST_SOME
        || this == TRY_PROBE;
  }

  /** The name that programs call it by. */
  @Override
  public String toString() {
    return method;
  }

  private static CallKind kindNamed(String method) {
    for (CallKind kind : CallKind.values()) {
      if (kind.toString().equals(method)) {
        return kind;
      }
    }
    return CallKind.ROUTINE;
  }
}
