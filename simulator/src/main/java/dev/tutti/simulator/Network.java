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
 * overhead. Copying, reducing and a link that a host's ranks share cost nothing unless you say so.
 *
 * @param withinHost the link between ranks of one host
 * @param betweenHosts the link between ranks of different hosts
 * @param ranksPerHost how many consecutive ranks share a host
 * @param host what else takes time on every host
 */
public record Network(Link withinHost, Link betweenHosts, int ranksPerHost, Host host) {
  private static final double FREE = Double.POSITIVE_INFINITY;

  /** One host, with 1 µs of latency, 100 ns of overhead and 10 GB/s. */
  public static final Network DEFAULT =
      of(new Link(Duration.ofNanos(1000), Duration.ofNanos(100), 1e10));

  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)\\s*(ns|us|µs|ms|s)");
  private static final List<String> KEYS =
      List.of(
          "latency",
          "overhead",
          "bandwidth",
          "copy",
          "gap",
          "ranksperhost",
          "remote.latency",
          "remote.overhead",
          "remote.bandwidth",
          "remote.copy",
          "remote.gap",
          "host.bandwidth",
          "host.copy",
          "host.reduce",
          "host.call",
          "host.step");

  /**
   * The costs of a message.
   *
   * @param latency how long it travels
   * @param overhead how long it occupies each end
   * @param bytesPerSecond how fast its payload leaves
   * @param copyBytesPerSecond how fast each end copies the payload, during which it does nothing
   *     else
   * @param gap how long the sender stays busy after a message has left
   */
  public record Link(
      Duration latency,
      Duration overhead,
      double bytesPerSecond,
      double copyBytesPerSecond,
      Duration gap) {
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
      requireRate("copy", copyBytesPerSecond);
      requireTime("gap", gap);
    }

    /** As {@link #of}. */
    @Unstable
    public Link(Duration latency, Duration overhead, double bytesPerSecond) {
      this(latency, overhead, bytesPerSecond, FREE, Duration.ZERO);
    }

    /** A link of these costs. Refuses negative times, and a bandwidth below a byte per second. */
    public static Link of(Duration latency, Duration overhead, double bytesPerSecond) {
      return new Link(latency, overhead, bytesPerSecond);
    }
  }

  /**
   * The costs of a host, which {@link #parse} sets. An infinite rate costs nothing.
   *
   * @param bytesPerSecond how fast its ranks together can send to other hosts, and also receive
   * @param copyBytesPerSecond how fast a collective copies within a rank
   * @param reduceBytesPerSecond how fast it combines two operands, by the bytes of one
   * @param call how long a collective or an asynchronous call takes to start
   * @param step how long each of those copies and combinations takes to start
   */
  public record Host(
      double bytesPerSecond,
      double copyBytesPerSecond,
      double reduceBytesPerSecond,
      Duration call,
      Duration step) {
    /** Hosts may gain components, so use {@link #parse}. */
    @Unstable
    public Host {
      requireRate("host.bandwidth", bytesPerSecond);
      requireRate("host.copy", copyBytesPerSecond);
      requireRate("host.reduce", reduceBytesPerSecond);
      requireTime("host.call", call);
      requireTime("host.step", step);
    }
  }

  /** Networks may gain components, so use {@code of} or {@link #parse}. */
  @Unstable
  public Network {
    requireNonNull(withinHost, "Network: the link within a host is null");
    requireNonNull(betweenHosts, "Network: the link between hosts is null");
    requireNonNull(host, "Network: the host is null");
    if (ranksPerHost < 1) {
      throw new IllegalArgumentException("Network: ranksPerHost " + ranksPerHost + " is below 1");
    }
  }

  /** As {@link #of(Link, Link, int)}. */
  @Unstable
  public Network(Link withinHost, Link betweenHosts, int ranksPerHost) {
    this(
        withinHost,
        betweenHosts,
        ranksPerHost,
        new Host(FREE, FREE, FREE, Duration.ZERO, Duration.ZERO));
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
    Host host =
        new Host(
            rate(values, "host.bandwidth", FREE),
            rate(values, "host.copy", FREE),
            rate(values, "host.reduce", FREE),
            time(values, "host.call", Duration.ZERO),
            time(values, "host.step", Duration.ZERO));
    return new Network(local, link(values, "remote.", local), Integer.parseInt(ranks), host);
  }

  private static Link link(Map<String, String> values, String prefix, Link unset) {
    return new Link(
        time(values, prefix + "latency", unset.latency),
        time(values, prefix + "overhead", unset.overhead),
        rate(values, prefix + "bandwidth", unset.bytesPerSecond),
        rate(values, prefix + "copy", unset.copyBytesPerSecond),
        time(values, prefix + "gap", unset.gap));
  }

  private static double rate(Map<String, String> values, String key, double unset) {
    String text = values.get(key);
    return text == null
        ? unset
        : (double) ByteSize.parse("Network: " + key, text.replaceFirst("/s$", ""), 1);
  }

  private static void requireTime(String key, Duration time) {
    if (requireNonNull(time, "Network: " + key + " is null").isNegative()) {
      throw new IllegalArgumentException("Network: " + key + " " + time + " is below 0");
    }
  }

  private static void requireRate(String key, double bytesPerSecond) {
    if (!(bytesPerSecond >= 1)) {
      throw new IllegalArgumentException("Network: " + key + " " + bytesPerSecond + " is below 1");
    }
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
