package dev.tutti.simulator;

import static java.util.Objects.requireNonNull;

import dev.tutti.spi.ByteSize;
import dev.tutti.spi.Spelling;
import dev.tutti.spi.Unstable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The machine that virtual time imitates. A message of n bytes costs its sender the overhead, keeps
 * the sender's link busy for n / bandwidth, travels for the latency, and costs its receiver the
 * overhead.
 *
 * @param withinHost the link between ranks of one host
 * @param betweenHosts the link between ranks of different hosts
 * @param ranksPerHost how many consecutive ranks share a host
 */
public record Network(Link withinHost, Link betweenHosts, int ranksPerHost) {
  /** One host, with 1 µs of latency, 100 ns of overhead and 10 GB/s. */
  public static final Network DEFAULT =
      of(new Link(Duration.ofNanos(1000), Duration.ofNanos(100), 1e10));

  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)\\s*(ns|us|µs|ms|s)");
  private static final List<String> KEYS =
      List.of(
          "latency",
          "overhead",
          "bandwidth",
          "ranksperhost",
          "remote.latency",
          "remote.overhead",
          "remote.bandwidth");

  /**
   * The costs of a message.
   *
   * @param latency how long it travels
   * @param overhead how long it occupies each end
   * @param bytesPerSecond how fast its payload leaves
   */
  public record Link(Duration latency, Duration overhead, double bytesPerSecond) {
    /** Links may gain components, so use {@link #of}. */
    @Unstable
    public Link {
      requireNonNull(latency, "Network: the latency is null");
      requireNonNull(overhead, "Network: the overhead is null");
      if (latency.isNegative() || overhead.isNegative() || !(bytesPerSecond >= 1)) {
        throw new IllegalArgumentException(
            "Network: latency %s and overhead %s must be at least 0, and bandwidth %s at least 1"
                .formatted(latency, overhead, bytesPerSecond));
      }
    }

    /** A link of these costs. Refuses negative times, and a bandwidth below a byte per second. */
    public static Link of(Duration latency, Duration overhead, double bytesPerSecond) {
      return new Link(latency, overhead, bytesPerSecond);
    }
  }

  /** Networks may gain components, so use {@code of} or {@link #parse}. */
  @Unstable
  public Network {
    requireNonNull(withinHost, "Network: the link within a host is null");
    requireNonNull(betweenHosts, "Network: the link between hosts is null");
    if (ranksPerHost < 1) {
      throw new IllegalArgumentException("Network: ranksPerHost " + ranksPerHost + " is below 1");
    }
  }

  /** One host. */
  public static Network of(Link link) {
    return new Network(link, link, Integer.MAX_VALUE);
  }

  /** Hosts of so many consecutive ranks, at least one. */
  public static Network of(Link withinHost, Link betweenHosts, int ranksPerHost) {
    return new Network(withinHost, betweenHosts, ranksPerHost);
  }

  /**
   * Reads a description such as {@code latency=200ns, bandwidth=8 GiB, ranksPerHost=16,
   * remote.latency=2us}. What it leaves out is as in {@link #DEFAULT}, or for a remote cost, as
   * within a host.
   */
  public static Network parse(String description) {
    requireNonNull(description, "Network.parse: the description is null");
    Map<String, String> values = new HashMap<>();
    for (String entry : description.split(",", -1)) {
      String[] parts = entry.toLowerCase(Locale.ROOT).split("=", 2);
      if (parts.length == 2 && KEYS.contains(parts[0].strip())) {
        values.put(parts[0].strip(), parts[1].strip());
      } else if (!entry.isBlank()) {
        throw new IllegalArgumentException(
            "Network: '"
                + entry.strip()
                + "' is not KEY=VALUE with one of the keys "
                + KEYS
                + Spelling.hint(parts[0], KEYS));
      }
    }
    String ranks = values.getOrDefault("ranksperhost", "" + Integer.MAX_VALUE);
    if (!ranks.matches("\\d{1,10}") || Long.parseLong(ranks) > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("Network: ranksPerHost '" + ranks + "' is not a count");
    }
    Link local = link(values, "", DEFAULT.withinHost);
    return new Network(local, link(values, "remote.", local), Integer.parseInt(ranks));
  }

  private static Link link(Map<String, String> values, String prefix, Link unset) {
    String bandwidth = values.get(prefix + "bandwidth");
    return new Link(
        time(values, prefix + "latency", unset.latency),
        time(values, prefix + "overhead", unset.overhead),
        bandwidth == null
            ? unset.bytesPerSecond
            : (double)
                ByteSize.parse(
                    "Network: " + prefix + "bandwidth", bandwidth.replaceFirst("/s$", ""), 1));
  }

  private static Duration time(Map<String, String> values, String key, Duration unset) {
    String text = values.get(key);
    if (text == null) {
      return unset;
    }
    Matcher matcher = TIME.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException(
          "Network: " + key + " '" + text + "' is not a time such as 200ns or 1.5us");
    }
    int digits =
        switch (matcher.group(2)) {
          case "ns" -> 0;
          case "ms" -> 6;
          case "s" -> 9;
          default -> 3;
        };
    return Duration.ofNanos(new BigDecimal(matcher.group(1)).movePointRight(digits).longValue());
  }
}
