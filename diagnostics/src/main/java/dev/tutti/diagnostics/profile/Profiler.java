package dev.tutti.diagnostics.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Region;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.diagnostics.profile.RankProfile.Samples;
import dev.tutti.engine.call.CallGuard;
import dev.tutti.engine.call.CallName;
import dev.tutti.engine.call.CallWatcher;
import dev.tutti.engine.call.Invocation;
import dev.tutti.engine.call.ProfileSettings;
import dev.tutti.launcher.process.ReceivedSignals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures one rank. Its memory does not grow with the length of the run. */
public final class Profiler implements CallWatcher {

  private static final Duration SIGNAL_CHECK = Duration.ofMillis(200);
  private static final int[] COMPUTING = {Samples.COMPUTING};
  private static final int[] IN_TUTTI = {Samples.IN_TUTTI};

  private final CallGuard guard;
  private final CallClock clock = new CallClock();
  private final long start = System.nanoTime();
  private final Sampler sampler = new Sampler(start, Sampler.offsetOfNanoTime());
  private final Map<String, Tally> calls = new HashMap<>();
  private final Map<String, Tally> regions = new HashMap<>();
  private final ThreadLocal<@Nullable String> callOfThread = new ThreadLocal<>();
  private final int ranksPerBlock;
  private final long[] bytesSent;

  // The call of the thread that holds the rank.
  private @Nullable String name;
  private long entered;
  private boolean isNew;
  private long bytes;
  private @Nullable CallName composed;

  private long lastLeft = start;
  private long nanosInTutti;
  private long bytesInCalls;

  private Profiler(CallGuard guard, int ranks) {
    this.guard = guard;
    ranksPerBlock = RankProfile.ranksPerBlock(ranks);
    bytesSent = new long[Math.ceilDiv(ranks, ranksPerBlock)];
  }

  /** Present if the settings ask for a profile. */
  public static Optional<CallWatcher> ifWanted(CallGuard guard, int ranks) {
    return ProfileSettings.isWanted() ? Optional.of(new Profiler(guard, ranks)) : Optional.empty();
  }

  @Override
  public void entered(Object call) {
    begin(call.toString());
    isNew = true;
  }

  @Override
  public void resumed() {
    begin(callOfThread.get());
    isNew = false;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Each call of a composed method has a name of its own.
  public void described(Invocation call) {
    CallName within = call.within;
    if (within != null) {
      name = within.method();
      isNew &= within.standsForCall() || within != composed;
      composed = within;
    } else if (call.isAsync) {
      name = call.type.asyncName;
    }
    bytes = call.send != null ? bytesOf(call.send) : bytesOf(call.receive);
  }

  @Override
  public void sent(int jobRank, long length) {
    bytesSent[jobRank / ranksPerBlock] += length;
  }

  @Override
  public boolean isSampleDue() {
    return sampler.isDue(clock.now());
  }

  @Override
  public void waitedFor(int... jobRanks) {
    int[] states = jobRanks.length == 0 ? IN_TUTTI : jobRanks.clone();
    for (int i = 0; i < jobRanks.length; i++) {
      states[i] = jobRanks[i] < 0 ? Samples.WAITING_FOR_ANY : jobRanks[i];
    }
    sampler.record(clock.now(), states);
  }

  @Override
  public void leaving() {
    // A progress thread is in no call.
    if (name == null) {
      return;
    }
    Tally tally = Tally.in(calls, name);
    tally.count += isNew ? 1 : 0;
    tally.bytes += bytes;
    bytesInCalls += bytes;
    lastLeft = clock.now();
    if (lastLeft - entered > 0) {
      addTime(tally, lastLeft - entered);
    }
    clock.countCall();
    if (guard.isShared()) {
      callOfThread.set(name);
    }
    name = null;
  }

  private void addTime(Tally tally, long time) {
    sampler.record(lastLeft, IN_TUTTI);
    nanosInTutti += time;
    tally.nanosInTutti += time;
    tally.addTime(time);
  }

  @Override
  public Region region(String regionName) {
    return new OpenRegion(regionName);
  }

  @Override
  public void conclude(Supplier<Communicator> world) {
    Thread gatherer = Thread.ofPlatform().daemon().unstarted(() -> gather(world));
    try {
      // After a signal, the other ranks may never come.
      for (boolean isOver = false; !isOver && ReceivedSignals.count() == 0; ) {
        if (gatherer.getState() == Thread.State.NEW) {
          gatherer.start();
        }
        isOver = gatherer.join(SIGNAL_CHECK);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void gather(Supplier<Communicator> world) {
    // A rank that has opened once more than this one must learn that this one has finished.
    world.get().close();
    RankProfile mine;
    synchronized (regions) {
      mine =
          new RankProfile(
              lastLeft - start,
              nanosInTutti,
              costs(calls),
              costs(regions),
              sampler.samples(lastLeft),
              bytesSent);
    }
    try (Communicator comm = world.get()) {
      comm.gatherValues(mine, Codec.of(RankProfile.class), 0)
          .map(JobProfile::new)
          .ifPresent(Profiler::report);
    } catch (TuttiException e) {
      System.err.println(
          "tutti: there is no profile, as not all ranks got to the end: " + e.getMessage());
    }
  }

  private static void report(JobProfile profile) {
    System.err.print(ProfileText.of(profile));
    Optional<Path> page = ProfileSettings.page();
    try {
      if (page.isPresent()) {
        Files.write(page.get(), ProfilePage.of(profile).getBytes(UTF_8));
      }
    } catch (IOException e) {
      System.err.println("tutti: cannot write the profile's page: " + e);
    }
  }

  private void begin(@Nullable String call) {
    name = call;
    bytes = 0;
    entered = clock.now();
    if (sampler.isDue(entered)) {
      sampler.record(entered, COMPUTING);
    }
  }

  private static long bytesOf(@Nullable Object data) {
    return data instanceof Span span
        ? span.byteSize()
        : data instanceof Blocks blocks ? blocks.span().byteSize() : 0;
  }

  private static List<RankProfile.Cost> costs(Map<String, Tally> tallies) {
    return tallies.values().stream().map(Tally::cost).toList();
  }

  /**
   * It reads the rank's totals without holding the rank, so another thread's call may be missed.
   */
  private final class OpenRegion implements Region {
    private final String regionName;
    private final long inTuttiBefore = nanosInTutti;
    private final long bytesBefore = bytesInCalls;
    private final long opened = clock.now();
    private boolean isClosed;

    OpenRegion(String regionName) {
      this.regionName = regionName;
    }

    @Override
    public void close() {
      long time = Math.max(0, clock.now() - opened);
      synchronized (regions) {
        if (!isClosed) {
          isClosed = true;
          Tally tally = Tally.in(regions, regionName);
          tally.count++;
          tally.bytes += bytesInCalls - bytesBefore;
          tally.nanosInTutti += nanosInTutti - inTuttiBefore;
          tally.addTime(time);
        }
      }
    }
  }
}
