package dev.tutti.launcher.files;

import static java.util.stream.Collectors.joining;

import dev.tutti.PointToPoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * What a rank of a job with a timeout tells its launcher, in a file of four lines.
 *
 * @param doing nothing until the rank has answered
 */
public record RankState(long pid, String doing, String meeting, List<Integer> awaited) {
  private static final int MOST_RANKS_NAMED = 16;

  public static RankState ofThisProcess(String doing, String meeting, List<Integer> awaited) {
    return new RankState(ProcessHandle.current().pid(), doing, meeting, awaited);
  }

  public static Optional<RankState> read(Path directory, int rank) {
    try {
      List<String> lines = Files.readAllLines(file(directory, rank));
      List<Integer> awaited =
          Stream.of(lines.get(3).split(" "))
              .filter(s -> !s.isEmpty())
              .map(Integer::valueOf)
              .toList();
      return Optional.of(
          new RankState(Long.parseLong(lines.get(0)), lines.get(1), lines.get(2), awaited));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  /** Returns false if the directory is on another host, or is full. */
  public boolean write(Path directory, int rank) {
    String ranks = awaited.stream().map(String::valueOf).collect(joining(" "));
    Path draft = directory.resolve("launcher.draft." + rank);
    try {
      Files.write(draft, List.of("" + pid, doing.replaceAll("\\R", " "), meeting, ranks));
      Files.move(draft, file(directory, rank), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The report's line. It leaves out the ranks that have come, unless all have. */
  public String line(int rank, IntPredicate isInSameCollective) {
    List<Integer> absent = awaited.stream().filter(r -> !isInSameCollective.test(r)).toList();
    List<Integer> named = absent.isEmpty() ? awaited : absent;
    return "rank "
        + rank
        + " "
        + doing
        + (named.isEmpty() ? "" : ", and waits for " + names(named));
  }

  private static String names(List<Integer> ranks) {
    if (ranks.contains(PointToPoint.ANY_SOURCE)) {
      return "any rank";
    }
    int hidden = ranks.size() - MOST_RANKS_NAMED;
    return (ranks.size() == 1 ? "rank " : "ranks ")
        + ranks.stream().limit(MOST_RANKS_NAMED).map(String::valueOf).collect(joining(", "))
        + (hidden > 0 ? " and " + hidden + " more" : "");
  }

  private static Path file(Path directory, int rank) {
    return directory.resolve("launcher.state." + rank);
  }
}
