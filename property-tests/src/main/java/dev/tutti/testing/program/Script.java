package dev.tutti.testing.program;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.spi.ByteSize;
import dev.tutti.testing.memory.OpaqueSpace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A program with all its data, and the results that the model gives. It is made without
 * communicating, and the ranks of one JVM can share it.
 */
public final class Script {
  /** A step, as one group of ranks runs it. */
  record Scene(int number, List<Integer> group, StepData draw, Action action) {}

  /** Runs one rank of a script. */
  @FunctionalInterface
  public interface Runner {
    /** Runs it on a communicator that stands in for the rank's own. */
    static Runner wrapping(UnaryOperator<Communicator> wrapper) {
      return (script, comm) -> script.run(wrapper.apply(comm));
    }

    /** Returns a line for each difference from the model. */
    List<String> run(Script script, Communicator comm);
  }

  /** Makes spans in a memory space that is on trial. */
  @FunctionalInterface
  public interface Allocator {
    /** New elements that last until the program ends. */
    Span allocate(ElementType type, long length);
  }

  private final Program program;
  private final List<Scene> scenes = new ArrayList<>();

  /** Draws the data and runs the model. */
  public Script(Program program) {
    this.program = program;
    int number = 1;
    for (Step step : program.steps()) {
      for (List<Integer> group : step.scope().groups(program.ranks())) {
        StepData draw = new StepData(step, group);
        scenes.add(new Scene(number, group, draw, Action.of(draw)));
      }
      number++;
    }
  }

  /**
   * Runs one rank, on a communicator of the program's size. Wrong data does not stop it, so that
   * the other ranks can finish.
   *
   * @return a line for each difference from the model
   */
  public List<String> run(Communicator world) {
    return run(world, Optional.empty());
  }

  /** Likewise, with most spans from the allocator, and the rest of the usual kinds. */
  public List<String> run(Communicator world, Allocator onTrial) {
    return run(world, Optional.of(onTrial));
  }

  private List<String> run(Communicator world, Optional<Allocator> onTrial) {
    List<String> faults = new ArrayList<>();
    Map<Scope, Communicator> derived = new EnumMap<>(Scope.class);
    OpaqueSpace opaque = new OpaqueSpace();
    List<RankPart> parts = new ArrayList<>();
    for (Scene scene : scenes) {
      if (scene.group.contains(world.rank())) {
        Communicator comm = communicator(scene.draw.step.scope(), world, derived);
        requirePlace(comm, scene.group, world.rank());
        Consumer<String> report =
            text -> faults.add("rank %d, step %d: %s".formatted(world.rank(), scene.number, text));
        RankPart part = new RankPart(comm, scene.draw, opaque, onTrial, report);
        parts.add(part);
        scene.action.start(part);
        if (part.requests.isEmpty()) {
          part.finish();
        }
      }
    }
    List<RankPart> pending = parts.stream().filter(part -> !part.requests.isEmpty()).toList();
    program.waiting().await(pending.stream().flatMap(part -> part.requests.stream()).toList());
    pending.forEach(RankPart::finish);
    if (faults.isEmpty()) {
      parts.forEach(part -> part.checkMemory(", after the step had ended"));
    }
    derived.values().forEach(Communicator::close);
    return faults;
  }

  /** The program's seed, which shrinking keeps. */
  public long seed() {
    return program.seed();
  }

  /** The nasty cases that occur. */
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    String chunk = program.settings().getOrDefault(Generator.CHUNK, "1m");
    long chunkBytes = ByteSize.parse(Generator.CHUNK, chunk, 1);
    for (Scene scene : scenes) {
      Step step = scene.draw.step;
      features.addAll(scene.draw.features);
      if (scene.group.size() == 1) {
        continue;
      }
      if (step.has(Twist.ASYNC) && scene.number < program.steps().size()) {
        features.add(Feature.OVERLAP);
      }
      if (scene.group.size() < program.ranks()) {
        features.add(Feature.SPLIT_COMMUNICATOR);
      }
      if (step.kind().reduces() && step.items() > 1 && chunkBytes < 2L * step.itemBytes()) {
        features.add(Feature.CHUNKS_OF_ONE_ITEM);
      }
      if (Generator.THRESHOLD_BYTES.stream()
          .anyMatch(bytes -> Math.abs(bytes / step.itemBytes() - step.items()) <= 1)) {
        features.add(Feature.NEAR_A_THRESHOLD);
      }
    }
    return features;
  }

  @Override
  public String toString() {
    return Listing.of(program, scenes);
  }

  private static Communicator communicator(
      Scope scope, Communicator world, Map<Scope, Communicator> derived) {
    if (scope == Scope.WORLD) {
      return world;
    }
    if (!derived.containsKey(scope)) {
      derived.put(scope, scope.derive(communicator(scope.parent(), world, derived)));
    }
    return requireNonNull(derived.get(scope));
  }

  private static void requirePlace(Communicator comm, List<Integer> group, int worldRank) {
    if (comm.size() != group.size() || comm.rank() != group.indexOf(worldRank)) {
      throw new AssertionError(
          "rank %d became rank %d of %d, but its group should be %s"
              .formatted(worldRank, comm.rank(), comm.size(), group));
    }
  }
}
