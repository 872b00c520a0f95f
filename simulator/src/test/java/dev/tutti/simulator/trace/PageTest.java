package dev.tutti.simulator.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import dev.tutti.Communicator;
import dev.tutti.Span;
import dev.tutti.simulator.Checker;
import dev.tutti.simulator.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser, under a real pointer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("extended")
class PageTest {
  private Path scratch;
  private Browser browser;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    scratch = folder;
    if (Browser.find().isPresent()) {
      browser = new Browser(Browser.find().get(), scratch);
    }
  }

  @BeforeEach
  void needsChromium() {
    assumeTrue(browser != null, "Chromium: there is no chromium on the PATH");
  }

  @AfterEach
  void nothingWentWrong() {
    if (browser != null) {
      assertThat(browser.complaints).isEmpty();
    }
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void aFindingOpensOnItsCauseWithItsStoryAndToken() throws IOException {
    Verdict verdict =
        Checker.of(3)
            .check(comm -> {
              IntStream.range(0, 300).forEach(_ -> comm.barrier());
              int first = 1;
              try (var _ = comm.region("gathering")) {
                if (comm.isRoot()) {
                  first = comm.receive(Communicator.ANY_SOURCE, 0).source();
                  comm.receive(Communicator.ANY_SOURCE, 0);
                } else {
                  comm.send(Span.of(new int[1]), 0, 0);
                }
              }
              IntStream.range(0, 300).forEach(_ -> comm.barrier());
              assertThat(first).isOne();
            });
    open(verdict.trace());
    assertThat(text("failure"))
        .contains(
            "matches the message from rank 2",
            "--replay " + verdict.finding().orElseThrow().token());
    String isInView = "(call => view.box(call).width > 0 && view.x(call.from) < view.right)";
    assertThat(
            browser
                .evaluate(
                    isInView
                        + "(trace.cause) && "
                        + isInView
                        + "(trace.regions[0]) && view.span < view.limit / 4")
                .getAsBoolean())
        .isTrue();
  }

  @Test
  void aDeadlockIsHighlightedToTheRightEdgeInBothThemes() throws IOException {
    open(Traces.deadlock());
    assertThat(text("failure")).contains("deadlock", "rank 2 waits for rank 0");
    assertThat(text("truncated")).isEmpty();
    assertThat(hoverOverCall(2))
        .contains("send(int[1], to rank 0", "Traces.java:", "never completed");
    // Read from a copy, because Chromium warns about a canvas that is read twice.
    String pixel =
        """
        (copy => {
          copy.drawImage(timeline.canvas, 15 - view.width, -10 - Math.round(view.box(trace.calls[0]).y));
          return copy.getImageData(0, 0, 1, 1).data.join();
        })(new OffscreenCanvas(1, 1).getContext('2d'))
        """;
    prefer("dark");
    assertThat(browser.evaluate(pixel).getAsString()).isEqualTo("182,35,36,255");
    prefer("light");
    assertThat(browser.evaluate(pixel).getAsString()).isEqualTo("207,34,46,255");
  }

  @Test
  void overlappingCallsCanEachBePointedAt() throws IOException {
    Trace trace = Traces.overlapping();
    open(trace);
    for (int i = 0; i < trace.calls().size(); i++) {
      assertThat(hoverOverCall(i)).startsWith(trace.calls().get(i).text()).contains("Main.java:1");
    }
  }

  @Test
  void callsThatTakeNoTimeCanEachBePointedAt() throws IOException {
    List<Trace.Call> calls =
        List.of(Traces.call(0, "a", 0, 0, false), Traces.call(0, "b", 0, 0, false));
    open(new Trace(1, calls, List.of(), Optional.empty(), false));
    assertThat(hoverOverCall(0)).startsWith("a()");
    assertThat(hoverOverCall(1)).startsWith("b()");
  }

  @Test
  void theWheelZoomsAndDraggingPans() throws IOException {
    open(Traces.overlapping());
    String whole = picture();
    browser.mouse("mouseWheel", 400, 300, Map.of("deltaX", 0, "deltaY", -600));
    assertThat(picture()).isNotEqualTo(whole);
    String zoomed = text("view");
    assertThat(zoomed).doesNotStartWith("0 ns");
    browser.mouse("mousePressed", 400, 300, Map.of("button", "left", "buttons", 1));
    browser.mouse("mouseMoved", 200, 300, Map.of("button", "left", "buttons", 1));
    browser.mouse("mouseReleased", 200, 300, Map.of("button", "left"));
    assertThat(text("view")).isNotEqualTo(zoomed);
    browser.evaluate("element('fit').click()");
    assertThat(text("view")).isEqualTo("0 ns to 1.5 µs");
  }

  @Test
  void messagesAreArrowsAndTraffic() throws IOException {
    open(Traces.overlapping());
    String head = "(a => [a.x1, a.y1])(timeline.arrows[0])";
    assertThat(hover("lanes", head))
        .contains("rank 0 to rank 1", "64 bytes, tag " + Long.MAX_VALUE);
    String topRight = "[matrix.canvas.clientWidth - 10, 40]";
    assertThat(hover("matrix", topRight)).isEqualTo("rank 0 to rank 1\n2 messages, 72 bytes");
    browser.evaluate("element('internal').click()");
    assertThat(hover("matrix", topRight)).isEqualTo("rank 0 to rank 1\n1 message, 64 bytes");
    assertThat(browser.evaluate("timeline.arrows.length").getAsInt()).isOne();
  }

  @Test
  void usersTextStaysText() throws IOException {
    open(Traces.withText(Traces.HOSTILE));
    assertThat(text("failure-title")).endsWith(Traces.HOSTILE);
    assertThat(text("failure-description")).isEqualTo(Traces.HOSTILE);
    assertThat(hoverOverCall(0)).startsWith(Traces.HOSTILE + "\nat " + Traces.HOSTILE);
    assertThat(browser.evaluate("'hit' in window || document.images.length > 0").getAsBoolean())
        .isFalse();
  }

  @Test
  void anEmptyRunIsDrawn() throws IOException {
    open(new Trace(1, List.of(), List.of(), Optional.empty(), false));
    assertThat(text("summary")).isEqualTo("1 rank, 0 calls, 0 messages, 0 ns");
    assertThat(text("view")).isEqualTo("0 ns to 0 ns");
  }

  @Test
  void theLastCallOfAFullTraceCanBeReached() throws IOException {
    List<Trace.Call> calls = new ArrayList<>();
    List<Trace.Message> messages = new ArrayList<>();
    for (int i = 0; i < 200_000; i++) {
      long start = i / 1000 * 100L;
      calls.add(Traces.call(i % 1000, "call" + i, start, start + 100, false));
      messages.add(new Trace.Message(i % 1000, (i + 1) % 1000, start, start + 90, 8, 0, false));
    }
    open(new Trace(1000, calls, messages, Optional.empty(), true));
    assertThat(text("truncated")).contains("truncated");
    assertThat(text("view")).contains("zoom in for all");
    browser.evaluate("element('scroller').scrollTop = 1e9");
    browser.settle();
    assertThat(hoverOverCall(199_999)).startsWith("call199999()").contains("rank 999");
  }

  private void open(Trace trace) throws IOException {
    Path page = Files.createTempFile(scratch, "trace", ".html");
    trace.write(page);
    browser.open(page);
    browser.settle();
  }

  private void prefer(String scheme) throws IOException {
    var feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.send("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    browser.settle();
  }

  private String hoverOverCall(int index) throws IOException {
    return hover(
        "lanes",
        "(b => [b.x + b.width / 2, b.y + b.height / 2])(view.box(trace.calls[" + index + "]))");
  }

  /** Points at the place in an element that the expression gives, and returns the details shown. */
  private String hover(String id, String place) throws IOException {
    String onScreen =
        "((box, [x, y]) => [box.x + x, box.y + y])(element('%s').getBoundingClientRect(), %s)"
            .formatted(id, place);
    JsonArray point = browser.evaluate(onScreen).getAsJsonArray();
    browser.mouse("mouseMoved", point.get(0).getAsDouble(), point.get(1).getAsDouble(), Map.of());
    return text("tip");
  }

  /** The text of an element, if it is shown. */
  private String text(String id) throws IOException {
    return browser
        .evaluate("(e => e.checkVisibility() ? e.textContent : '')(element('" + id + "'))")
        .getAsString();
  }

  private String picture() throws IOException {
    return browser.evaluate("timeline.canvas.toDataURL()").getAsString();
  }
}
