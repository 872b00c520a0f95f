package dev.tutti.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.launcher.files.JobDirectory;
import dev.tutti.launcher.files.RankProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the tests' ranks run. The first argument picks the behaviour. */
final class Programs {
  // Static, so that the heap stays full after main has thrown.
  private static final List<byte[]> HOARD = new ArrayList<>();

  private final int rank = LaunchedRank.ofThisProcess().map(LaunchedRank::rank).orElse(1);

  void main(String[] args) throws Exception {
    switch (args[0]) {
      case "describe" -> describe(List.of(args).subList(1, args.length));
      case "echo" ->
          System.out.println(rank + " read " + new String(System.in.readAllBytes(), UTF_8));
      case "chatter" -> chatter();
      case "bytes" -> System.out.write(new byte[] {(byte) 0xff, 0, '\r', '\n', (byte) 0xc3});
      case "unfinished" -> System.out.print("end of " + rank);
      case "prompt" -> prompt();
      case "flood" -> flood();
      case "late" -> Thread.ofPlatform().start(Programs::printAfterMain);
      case "all fail" -> throw new IllegalStateException("from " + rank);
      case "probe locks" -> probeOtherJobsLock();
      case "wait" -> waitWithChild();
      default -> failOnRankOne(args[0]);
    }
  }

  private void describe(List<String> arguments) throws IOException {
    LaunchedRank self = LaunchedRank.ofThisProcess().orElseThrow();
    String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(self.directory()));
    System.out.printf(
        "%d/%d %s %s %s %s%n",
        rank,
        self.size(),
        System.getProperty("tutti.transport"),
        System.getProperty("colour"),
        mode,
        arguments);
  }

  private static void probeOtherJobsLock() throws IOException {
    Path own = LaunchedRank.ofThisProcess().orElseThrow().directory();
    try (Stream<Path> jobs = Files.list(own.getParent())) {
      Path other = jobs.filter(job -> !job.equals(own)).findFirst().orElseThrow();
      System.out.println(JobDirectory.isUnlocked(other) ? "free" : "locked");
    }
  }

  private void chatter() {
    for (int line = 0; line < 100; line++) {
      for (int piece = 0; piece < 3; piece++) {
        System.out.print(Integer.toString(rank).repeat(line == 50 ? 1_000_000 : 10));
        System.out.flush();
      }
      System.out.println();
    }
  }

  private void prompt() throws IOException {
    if (rank == 0) {
      System.out.print("name? ");
      System.out.println((char) System.in.read());
    }
  }

  private static void flood() {
    while (true) {
      System.out.println("more");
    }
  }

  private static void printAfterMain() {
    while (Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().equals("main"))) {
      Thread.onSpinWait();
    }
    System.out.println("after main");
  }

  private static void waitWithChild() throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("asked to end")));
    startChild();
    Thread.sleep(200_000);
  }

  private static void startChild() throws IOException {
    Process child = new ProcessBuilder("sleep", "200").inheritIO().start();
    System.out.println("pid " + child.pid() + "\npid " + ProcessHandle.current().pid());
  }

  /** Both ranks have a child by the time rank 1 fails. */
  private void failOnRankOne(String how) throws Exception {
    startChild();
    Path ready = Path.of(System.getProperty(RankProperties.DIRECTORY), "ready");
    if (rank == 0) {
      Files.createFile(ready);
      Thread.sleep(200_000);
    }
    while (LaunchedRank.ofThisProcess().isPresent() && !Files.exists(ready)) {
      Thread.sleep(10);
    }
    switch (how) {
      case "throw" -> throw new IOException("no luck");
      case "abort" -> throw LaunchedRank.ofThisProcess().orElseThrow().fail(42, "rank 1 gave up");
      case "wrong usage" ->
          throw LaunchedRank.ofThisProcess().orElseThrow().fail(2, "no such option");
      case "exit 3" -> System.exit(3);
      case "exit 0" -> System.exit(0);
      case "interrupted" -> {
        Thread.currentThread().interrupt();
        throw new IOException("no luck");
      }
      case "hoard" -> {
        while (true) {
          HOARD.add(new byte[1000]);
        }
      }
      default -> throw new IllegalArgumentException(how);
    }
  }
}
