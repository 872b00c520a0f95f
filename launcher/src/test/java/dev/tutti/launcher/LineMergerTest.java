package dev.tutti.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class LineMergerTest {
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final Destination destination = new Destination(written);
  private final LineMerger merger = new LineMerger(10);
  private final LineBuffer first = merger.newSource(destination, "0:", true);
  private final LineBuffer second = merger.newSource(destination, "1:", false);

  @Test
  void otherLinesWaitForTheEndOfAPrompt() throws Exception {
    prompt("name? ");
    send(second, "a\nb");
    assertThat(written.toString(UTF_8)).isEqualTo("0:name? ");
    send(first, "x\ny");
    assertThat(written.toString(UTF_8)).isEqualTo("0:name? x\n1:a\n");
  }

  @Test
  void aPromptThatNeverEndsHoldsNobodyUpAfterItsPipeHas() throws Exception {
    prompt("name? ");
    send(second, "a\n");
    merger.end(first);
    assertThat(written.toString(UTF_8)).isEqualTo("0:name? \n1:a\n");
  }

  @Test
  void aLineAboveTheLimitIsPassedOnAsItComesAndStaysWhole() {
    send(second, "0123456789ab");
    assertThat(written.toString(UTF_8)).isEqualTo("1:0123456789ab");
    send(first, "x\n");
    send(second, "cdefghijklmnop");
    send(second, "q\n");
    assertThat(written.toString(UTF_8)).isEqualTo("1:0123456789abcdefghijklmnopq\n0:x\n");
  }

  @Test
  void waitingLinesAreBounded() throws Exception {
    prompt("name? ");
    send(second, "0123456789ab\n");
    send(first, "x\n");
    assertThat(written.toString(UTF_8)).isEqualTo("0:name? \n1:0123456789ab\n0:x\n");
  }

  private void prompt(String text) throws Exception {
    send(first, text);
    TestJob.await(() -> {
      merger.showPrompts();
      return written.size() > 0;
    });
  }

  private void send(LineBuffer source, String text) {
    merger.accept(source, text.getBytes(UTF_8), text.length());
  }
}
