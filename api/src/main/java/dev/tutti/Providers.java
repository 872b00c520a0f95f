package dev.tutti;

import dev.tutti.process.MpiProcesses;
import dev.tutti.process.MpiVariables;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the transport that this process was started for. It never falls back to another.
 *
 * @param listed the providers that service files name
 * @param unlisted those of Tutti's own that are on the class path, but in no service file
 */
record Providers(List<Provider> listed, List<Provider> unlisted) {
  private static final String SETTING = "tutti.transport";

  private static final List<String> OWN =
      List.of(
          "dev.tutti.diagnostics.replay.ReplayProvider",
          "dev.tutti.engine.solo.SoloProvider",
          "dev.tutti.mpi.rank.MpiProvider",
          "dev.tutti.shm.ChronicleProvider",
          "dev.tutti.shm.ShmProvider",
          "dev.tutti.simulator.SimulatorProvider");

  // Loaded once, because a provider keeps its process's connection between sessions.
  private static final Providers INSTALLED = of(Provider.class.getClassLoader());

  static Provider select() {
    return INSTALLED.select(System.getProperty(SETTING), () -> Launch.VARIABLE);
  }

  /** The supplier gives the variable by which an MPI launcher made this process a rank. */
  Provider select(@Nullable String setting, Supplier<Optional<String>> launcherVariable) {
    Provider provider =
        all()
            .filter(Provider::runsCurrentThread)
            .findFirst()
            .orElseGet(() ->
                setting != null
                    ? named(setting.strip(), SETTING + " is '" + setting + "'", "")
                    : startedFor(launcherVariable.get()));
    if (unlisted.contains(provider)) {
      throw refusal(
          ("transport '%s' is on the class path, but META-INF/services/%s does not list %s; a fat"
                  + " jar must merge the service files of Tutti's jars, with Maven Shade's"
                  + " ServicesResourceTransformer or Gradle Shadow's mergeServiceFiles() and"
                  + " duplicatesStrategy INCLUDE")
              .formatted(provider.name(), Provider.class.getName(), provider.getClass().getName()));
    }
    return provider;
  }

  private Provider startedFor(Optional<String> launcherVariable) {
    return launcherVariable.isEmpty()
        ? named("solo", "no launcher started this process", "; add tutti-engine")
        : named(
            "mpi",
            "an MPI launcher started this process (" + launcherVariable.get() + " is set)",
            "; add tutti-transport-mpi, or set -D" + SETTING + "=solo to run each process alone");
  }

  private Provider named(String name, String why, String remedy) {
    Optional<Provider> found = all().filter(p -> p.name().equalsIgnoreCase(name)).findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    List<String> names = all().map(Provider::name).sorted().toList();
    throw refusal(
        "%s, but transport '%s' is not on the class path, which has %s%s"
            .formatted(why, name, names, remedy.isEmpty() ? Spelling.hint(name, names) : remedy));
  }

  private Stream<Provider> all() {
    return Stream.concat(listed.stream(), unlisted.stream());
  }

  private static Providers of(ClassLoader loader) {
    List<Provider> listed =
        ServiceLoader.load(Provider.class, loader).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
    List<String> missing = new ArrayList<>(OWN);
    listed.forEach(provider -> missing.remove(provider.getClass().getName()));
    return new Providers(listed, missing.stream().flatMap(name -> create(name, loader)).toList());
  }

  private static Stream<Provider> create(String name, ClassLoader loader) {
    try {
      return Stream.of((Provider) loader.loadClass(name).getConstructor().newInstance());
    } catch (ReflectiveOperationException | LinkageError absent) {
      return Stream.empty();
    }
  }

  private static TuttiException refusal(String why) {
    return new TuttiException(TuttiException.Kind.TRANSPORT, "Tutti.open: " + why);
  }

  /** Decided once, when first needed, because a parent may end between two sessions. */
  private static final class Launch {
    static final Optional<String> VARIABLE =
        new MpiVariables(System.getenv()).launcherVariable().filter(_ -> !isChildOfARank());

    private static boolean isChildOfARank() {
      Optional<ProcessHandle> rank = MpiProcesses.parentRank();
      // Said aloud, because a wrapper that loads MPI but never starts it looks like a rank too.
      rank.ifPresent(parent ->
          System.err.printf(
              "tutti: this process runs alone, because MPI rank process %d started it; set"
                  + " -D%s=solo to confirm that, or =mpi to join the job%n",
              parent.pid(), SETTING));
      return rank.isPresent();
    }
  }
}
