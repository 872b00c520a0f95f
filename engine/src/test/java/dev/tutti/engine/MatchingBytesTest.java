package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rank's messages to itself, which no link carries, meet receives of another type. */
class MatchingBytesTest extends TwoRanks {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bytesBecomeIntsWhicheverCallComesFirst(boolean sendsFirst) {
    Span bytes = Span.of(new byte[] {9, 1, 1, 1, 1, 2, 2, 2, 2}).slice(1, 8);
    int[] received = {0, 0, 7};
    Request send = sendsFirst ? comm.sendSynchronousAsync(bytes, 0, 0) : null;
    Request receive = comm.matchingBytes().receiveAsync(Span.of(received), 0, 0);
    (sendsFirst ? send : comm.sendAsync(bytes, 0, 0)).await();
    assertThat(receive.await().count()).isEqualTo(2);
    assertThat(received).containsExactly(0x01010101, 0x02020202, 7);
  }

  @Test
  void bytesThatMakeNoWholeElementsAreRefusedAndWriteNothing() {
    int[] received = {7, 7};
    Request receive = comm.matchingBytes().receiveAsync(Span.of(received), 0, 0);
    comm.send(Span.of(new byte[5]), 0, 0);
    assertFails(Kind.TYPE_MISMATCH, receive::await, "byte[5]", "int[2]");
    assertThat(received).containsExactly(7, 7);
  }
}
