package dev.tutti.simulator.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.stream.Stream;

/** One tab of headless Chromium, driven with the DevTools protocol over a pipe. */
final class Browser implements AutoCloseable {
  // Chromium wants its pipe on descriptors 3 and 4, which Java cannot set.
  private static final String PIPED = "exec \"$@\" 3<&0 4>&1 </dev/null >&2";
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--remote-debugging-pipe",
          "--window-size=1200,800");

  /** Exceptions, console output and blocked requests since the page was opened. */
  final List<String> complaints = new ArrayList<>();

  private final Process process;
  private final Path log;
  private final Scanner replies;
  private String session;
  private int lastId;

  Browser(Path chromium, Path scratch) throws IOException {
    List<String> line = new ArrayList<>(List.of("sh", "-c", PIPED, "sh", chromium.toString()));
    line.addAll(FLAGS);
    line.add("--user-data-dir=" + scratch.resolve("profile"));
    if (new UnixSystem().getUid() == 0) {
      line.add("--no-sandbox");
    }
    log = scratch.resolve("chromium.log");
    ProcessBuilder builder = new ProcessBuilder(line).redirectError(log.toFile());
    builder.environment().put("TMPDIR", scratch.toString()); // It is killed before it can tidy up.
    process = builder.start();
    replies = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
  }

  static Optional<Path> find() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> Path.of(folder, "chromium"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  void open(Path page) throws IOException {
    if (session == null) {
      JsonElement tab = send("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
      session =
          send("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
              .get("sessionId")
              .getAsString();
      send("Runtime.enable", Map.of());
      send("Log.enable", Map.of());
    }
    complaints.clear();
    send("Page.navigate", Map.of("url", page.toUri().toString()));
    evaluate("document.readyState === 'complete' || new Promise(done => onload = () => done(1))");
  }

  JsonElement evaluate(String expression) throws IOException {
    JsonObject reply =
        send(
            "Runtime.evaluate",
            Map.of("expression", expression, "awaitPromise", true, "returnByValue", true));
    if (reply.has("exceptionDetails")) {
      throw new AssertionError(expression + " threw " + reply.get("exceptionDetails"));
    }
    return reply.getAsJsonObject("result").get("value");
  }

  /** Sends a mouse event, and waits until the page has drawn its answer. */
  void mouse(String type, double x, double y, Map<String, ?> more) throws IOException {
    Map<String, Object> event = new HashMap<>(more);
    event.putAll(Map.of("type", type, "x", x, "y", y));
    send("Input.dispatchMouseEvent", event);
    settle();
  }

  void settle() throws IOException {
    evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  JsonObject send(String method, Map<String, ?> parameters) throws IOException {
    Map<String, Object> command =
        new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
    command.put("sessionId", session);
    process.getOutputStream().write((new Gson().toJson(command) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    while (replies.hasNext()) {
      JsonObject reply = JsonParser.parseString(replies.next()).getAsJsonObject();
      if (reply.has("error")) {
        throw new IOException(method + " failed: " + reply);
      } else if (reply.has("id")) {
        return reply.getAsJsonObject("result");
      } else if (reply.get("method").getAsString().matches(".*(Thrown|APICalled|entryAdded)")) {
        complaints.add(reply.toString());
      }
    }
    throw new IOException("Chromium ended: " + Files.readString(log));
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
