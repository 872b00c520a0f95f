package dev.tutti.engine.algorithm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.algorithm.flat.PairwiseAlltoall;
import dev.tutti.engine.plan.CallSignature;
import dev.tutti.engine.plan.Collective;
import dev.tutti.engine.plan.Plan;
import dev.tutti.engine.spi.Signature;
import dev.tutti.spi.Steps;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Checks a collective between processes: every rank sends every other its signature before any data
 * moves, so all ranks see a disagreement. A record is:
 *
 * <pre>
 * 0         8             16          20     22              256
 * | sends to | expects from | text hash | size | text in UTF-8 |
 * </pre>
 */
public final class SignatureExchange {
  private static final int RECORD_BYTES = 256;
  private static final int MOST_TEXT_BYTES = RECORD_BYTES - 22;

  private record Remote(String call, boolean isUneven, long sent, long expected)
      implements Signature {
    @Override
    public long sendsTo(int peer) {
      return sent;
    }

    @Override
    public long expectsFrom(int peer) {
      return expected;
    }
  }

  private final Collective call;
  private final Signature own;
  private final ByteBuffer theirs;

  /** Starts to check the call as it is described now. */
  public SignatureExchange(Collective call) {
    this.call = call;
    own = new CallSignature(call, null);
    theirs = ByteBuffer.allocate(call.size * RECORD_BYTES);
  }

  /** Lists the steps that exchange the signatures. */
  public void plan(Steps steps, long tag) {
    byte[] text = own.call().getBytes(UTF_8);
    int textBytes = Math.min(text.length, MOST_TEXT_BYTES);
    ByteBuffer mine = ByteBuffer.allocate(theirs.capacity());
    for (int peer = 0; peer < call.size; peer++) {
      mine.position(peer * RECORD_BYTES);
      mine.putLong(own.sendsTo(peer)).putLong(own.expectsFrom(peer));
      mine.putInt(own.call().hashCode()).putShort((short) textBytes).put(text, 0, textBytes);
    }
    Collective exchange = new Collective(call.rank, call.size);
    exchange.input.set(Span.of(mine.clear()), RECORD_BYTES);
    exchange.output.set(Span.of(theirs), RECORD_BYTES);
    exchange.input.window(0, RECORD_BYTES);
    exchange.output.window(0, RECORD_BYTES);
    Plan plan = new Plan(exchange, steps);
    plan.useTag(tag);
    PairwiseAlltoall.plan(exchange, plan);
  }

  /** Once the steps are complete: the first disagreement with another rank, if any. */
  public Optional<TuttiException> verdict() {
    Optional<TuttiException> error = Optional.empty();
    for (int peer = 0; peer < call.size && error.isEmpty(); peer++) {
      Signature other = read(peer);
      error =
          peer < call.rank
              ? other.compare(peer, own, call.rank)
              : own.compare(call.rank, other, peer);
    }
    return error;
  }

  private Signature read(int peer) {
    theirs.position(peer * RECORD_BYTES);
    long sent = theirs.getLong();
    long expected = theirs.getLong();
    int hash = theirs.getInt();
    byte[] text = new byte[theirs.getShort()];
    theirs.get(text);
    // Only a text that was cut short is judged by its hash.
    boolean same = text.length == MOST_TEXT_BYTES && hash == own.call().hashCode();
    return new Remote(same ? own.call() : new String(text, UTF_8), own.isUneven(), sent, expected);
  }
}
