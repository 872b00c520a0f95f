package dev.tutti.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LineMergerTest {
  private static final int LIMIT = 200;
  private static final String LONG = "x".repeat(LIMIT + 1);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final LineMerger merger = new LineMerger(out, err, Duration.ZERO, LIMIT);
  private final OutputStream root = merger.newOutput(0, true);
  private final OutputStream one = merger.newOutput(1, true);
  private final OutputStream two = merger.newOutput(2, true);

  @Test
  void otherLinesWaitInTheirOrderForTheEndOfAPrompt() throws Exception {
    send(root, "name? ");
    send(two, "a\n");
    send(one, "b\nunfinished");
    send(two, "c\n");
    assertThat(out()).isEqualTo("[0] name? ");
    send(root, "x\n");
    assertThat(out()).isEqualTo("[0] name? x\n[2] a\n[1] b\n[2] c\n");
  }

  @Test
  void aPromptThatNeverEndsHoldsNobodyUpAfterItsStreamHas() throws Exception {
    send(root, "name? ");
    send(one, "a\n");
    root.close();
    assertThat(out()).isEqualTo("[0] name? \n[1] a\n");
  }

  @Test
  void aLineAboveTheLimitIsPassedOnAsItComesAndStaysWhole() throws Exception {
    send(one, LONG);
    assertThat(out()).isEqualTo("[1] " + LONG);
    send(root, "a\n");
    send(one, LONG);
    send(one, "\n");
    assertThat(out()).isEqualTo("[1] " + LONG + LONG + "\n[0] a\n");
  }

  @Test
  void waitingLinesAreBounded() throws Exception {
    send(root, "name? ");
    send(one, LONG + "\n");
    send(root, "x\n");
    assertThat(out()).isEqualTo("[0] name? \n[1] " + LONG + "\n[0] x\n");
  }

  @Test
  void muchTextOnStandardErrorAddsNothingToBinaryOutput() throws Exception {
    send(root, "ab");
    send(merger.newError(1, false), LONG + "\n");
    send(root, "cd");
    merger.close();
    assertThat(out()).isEqualTo("[0] abcd");
    assertThat(err.toString(UTF_8)).isEqualTo(LONG + "\n");
  }

  @Test
  void anyRanksProgressBarIsShownAndHoldsNobodyUp() throws Exception {
    send(one, "\r1%");
    send(one, "\r2%");
    send(two, "a\n");
    send(one, "\r3%");
    assertThat(out()).isEqualTo("[1] \r1%\r2%\n[2] a\n[1] \r3%");
  }

  @Test
  void aPromptDoesNotWaitForItsRanksOtherStream() throws Exception {
    send(merger.newError(0, false), "\r1%");
    send(root, "name? ");
    assertThat(out()).isEqualTo("[0] name? ");
  }

  @Test
  void aLineStaysWholeWhileItsRankUsesTheOtherStream() throws Exception {
    OutputStream rootError = merger.newError(0, false);
    send(root, "a");
    send(rootError, "note");
    send(rootError, "\n");
    send(one, "c\n");
    send(root, "b\n");
    assertThat(out()).isEqualTo("[0] ab\n[1] c\n");
  }

  @Test
  void nothingIsHeldOnceItIsClosed() throws Exception {
    send(two, "a");
    send(one, "b");
    merger.close();
    send(two, "c");
    assertThat(out()).isEqualTo("[1] b\n[2] ac");
  }

  @Test
  @Timeout(30)
  void aLineThatNeverPausesIsShown() throws Exception {
    try (LineMerger delaying = new LineMerger(out, err, Duration.ofMillis(100))) {
      OutputStream bar = delaying.newOutput(0, false);
      while (out.size() == 0) {
        send(bar, ".");
        Thread.sleep(1);
      }
    }
  }

  private String out() {
    return out.toString(UTF_8);
  }

  private static void send(OutputStream stream, String text) throws IOException {
    stream.write(text.getBytes(UTF_8));
  }
}
