package dev.tutti.mpi.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.launcher.Job;
import dev.tutti.spi.HostName;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code tutti run} tells each rank.
 *
 * @param host where it runs
 * @param directory the job directory there
 */
record RankSettings(
    String host,
    String directory,
    int ranks,
    Duration grace,
    boolean labelled,
    String mainClass,
    List<String> arguments) {
  private static final String PREFIX = "_";

  static RankSettings of(Job job) {
    return new RankSettings(
        HostName.ofThisMachine(),
        job.directory().toString(),
        job.ranks(),
        job.spec().grace(),
        job.spec().labelled(),
        job.mainClass(),
        job.spec().arguments());
  }

  static RankSettings fromWords(String[] words) {
    List<String> all =
        Stream.of(words).map(w -> URLDecoder.decode(w.substring(PREFIX.length()), UTF_8)).toList();
    return new RankSettings(
        all.get(0),
        all.get(1),
        Integer.parseInt(all.get(2)),
        Duration.parse(all.get(3)),
        Boolean.parseBoolean(all.get(4)),
        all.get(5),
        all.subList(6, all.size()));
  }

  /** Encoded, because launchers take ":" and "--mca" for their own wherever they stand. */
  List<String> toWords() {
    return Stream.concat(
            Stream.of(host, directory, ranks, grace, labelled, mainClass), arguments.stream())
        .map(word -> PREFIX + URLEncoder.encode(word.toString(), UTF_8))
        .toList();
  }

  boolean areFromThisHost() {
    return host.equals(HostName.ofThisMachine());
  }
}
