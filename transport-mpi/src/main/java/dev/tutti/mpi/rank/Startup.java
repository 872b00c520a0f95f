package dev.tutti.mpi.rank;

import dev.tutti.TransportInfo;
import dev.tutti.TuttiException;
import dev.tutti.engine.algorithm.Tuning;
import dev.tutti.engine.session.RankEngine;
import dev.tutti.mpi.binding.Binding;
import dev.tutti.mpi.binding.FfmBinding;
import dev.tutti.mpi.binding.FinalizeHook;
import dev.tutti.mpi.binding.JarBinding;
import dev.tutti.mpi.binding.Library;
import dev.tutti.mpi.binding.MpiCommunicator;
import dev.tutti.mpi.host.ClusterHost;
import dev.tutti.mpi.host.HostSetup;
import dev.tutti.mpi.protocol.CombinedTransport;
import dev.tutti.mpi.protocol.MpiTransport;
import dev.tutti.mpi.site.JarSearch;
import dev.tutti.mpi.site.LaunchEnvironment;
import dev.tutti.mpi.site.LibrarySearch;
import dev.tutti.mpi.site.MpiSettings;
import dev.tutti.process.MpiProcesses;
import dev.tutti.process.MpiVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads MPI, initialises or joins it, and builds this rank's engine. */
final class Startup {
  private static final Pattern VENDOR_AND_VERSION =
      Pattern.compile("(.*?)(?: Version)?[ :]*v?(\\d+\\.[\\w.]*).*");

  private Startup() {}

  static RankEngine connect() {
    Tuning engineSettings = Tuning.fromSystemProperties();
    MpiSettings settings = readSettings();
    LaunchEnvironment launch = LaunchEnvironment.current();
    Library library =
        new LibrarySearch(launch.families(), MpiProcesses.starter(), launch.variables())
            .load(settings.library().or(LibrarySearch::loadedAlready));
    if (library.isFinalized()) {
      throw refusal("the application has finalised MPI already, and MPI cannot start twice");
    }
    boolean hosted = library.isInitialized();
    if (settings.communicator().isPresent() && !hosted) {
      throw refusal(
          "%s is set, but the application has not initialised %s"
              .formatted(MpiSettings.COMMUNICATOR, library.file()));
    }
    Binding binding = choose(settings, library, hosted);
    try (SlowStartNotice notice =
        new SlowStartNotice("MPI_Init, which every process of the launcher must call")) {
      Optional<MainThread> mainThread =
          hosted ? Optional.empty() : Optional.of(MainThread.initialize(binding));
      RankProcess process = new RankProcess(library);
      process.admitCaller();
      if (engineSettings.hasProgressThread && !library.allowsOtherThreads()) {
        throw refusal("tutti.progress=thread needs MPI_THREAD_SERIALIZED, which MPI has not given");
      }
      checkAgainst(launch, binding.world(), library);
      MpiCommunicator comm = ownCommunicator(settings, binding, notice);

      notice.nowAwaits("its first collective, for ranks that have joined it but are not Tutti's");
      Optional<MpiCommunicator> forCollectives =
          settings.vendorCollectives() ? Optional.of(comm.duplicate()) : Optional.empty();
      TransportInfo info = info(library, binding);
      ClusterHost host = HostSetup.run(comm, settings.rings(), info, process::abort);
      MpiTransport transport =
          new MpiTransport(process, info, comm, forCollectives, takesCuda(settings, library), host);
      RankEngine engine =
          RankEngine.ofProcess(
              CombinedTransport.connect(transport, host, hosted), engineSettings, List.of(), null);
      RankExit ending = new RankExit(process, engine, transport, host);
      FinalizeHook.install(library, ending::beforeFinalize);
      mainThread.ifPresent(ending::finalizeAtExit);
      if (comm.rank() == 0 && launch.hasDefaultBinding() && isBoundToOneCore()) {
        System.err.println(
            "tutti: mpirun has bound each JVM, with its GC and JIT threads, to one core;"
                + " give it --bind-to none");
      }
      return engine;
    } catch (IOException e) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT, "cannot set up shared memory: " + e.getMessage(), e);
    }
  }

  /** Tutti's messages never travel on a communicator that anything else uses. */
  private static MpiCommunicator ownCommunicator(
      MpiSettings settings, Binding binding, SlowStartNotice notice) {
    OptionalLong handle = settings.communicator();
    MpiCommunicator parent =
        handle.isPresent() ? binding.ofFortranHandle((int) handle.getAsLong()) : binding.world();
    String processes =
        "all %d processes of %s"
            .formatted(
                parent.size(),
                handle.isPresent() ? "communicator " + handle.getAsLong() : "MPI_COMM_WORLD");
    if (settings.color().isPresent()) {
      notice.nowAwaits(
          "MPI_Comm_split, which %s must call, and only Tutti's ranks with color %d"
              .formatted(processes, settings.color().getAsLong()));
      return parent.split((int) settings.color().getAsLong());
    }
    notice.nowAwaits(
        ("MPI_Comm_dup, for %s to open Tutti; if some are other programs, give Tutti's ranks"
                + " -D%s=N, and have the others call MPI_Comm_split with another color")
            .formatted(processes, MpiSettings.COLOR));
    return parent.duplicate();
  }

  static TuttiException refusal(String why) {
    return new TuttiException(TuttiException.Kind.TRANSPORT, why);
  }

  private static MpiSettings readSettings() {
    try {
      return MpiSettings.of(System::getProperty);
    } catch (IllegalArgumentException e) {
      throw new TuttiException(TuttiException.Kind.INVALID_ARGUMENT, "" + e.getMessage());
    }
  }

  private static boolean takesCuda(MpiSettings settings, Library library) {
    if (settings.cuda().equals("on") && !library.reportsCudaSupport()) {
      throw refusal(
          "%s is on, but %s (%s) reports no CUDA support; unset it, or use 'force' if it has that"
              .formatted(MpiSettings.CUDA, library.file(), library.description()));
    }
    return !settings.cuda().equals("off");
  }

  /** Unless told, takes the jar only where the user has named one. */
  private static Binding choose(MpiSettings settings, Library library, boolean hosted) {
    boolean wantsJar =
        settings.binding().equals("jar")
            || (settings.binding().equals("auto") && settings.jar().isPresent() && !hosted);
    if (!wantsJar) {
      return new FfmBinding(library);
    }
    try {
      JarBinding binding = new JarBinding(new JarSearch(library, settings.jar()).loader());
      if (hosted && !binding.isInitialized()) {
        throw refusal("the application initialised MPI without this mpi.jar; use the ffm binding");
      }
      return binding;
    } catch (LinkageError e) {
      throw new TuttiException(
          TuttiException.Kind.TRANSPORT, "cannot load the jar binding: " + e, e);
    }
  }

  /** A library that does not understand the launcher starts each process as a job of its own. */
  private static void checkAgainst(
      LaunchEnvironment launch, MpiCommunicator comm, Library library) {
    Optional<String> contradiction =
        new MpiVariables(launch.variables()).showsMoreRanksThan(comm.size());
    if (contradiction.isPresent()) {
      throw refusal(
          ("the launcher set %s, but %s (%s) makes this process rank %d of %d, so it does not"
                  + " belong to that launcher; name the right library with -D%s=FILE, or give"
                  + " srun the --mpi option that the library needs")
              .formatted(
                  contradiction.get(),
                  library.file(),
                  library.description(),
                  comm.rank(),
                  comm.size(),
                  MpiSettings.LIBRARY));
    }
  }

  private static TransportInfo info(Library library, Binding binding) {
    Matcher parts = VENDOR_AND_VERSION.matcher(library.description());
    boolean parsed = parts.matches();
    String vendor = parsed ? parts.group(1) : library.description();
    return new TransportInfo(
        "mpi", vendor + " (" + binding.name() + ")", parsed ? parts.group(2) : "unknown");
  }

  private static boolean isBoundToOneCore() {
    try {
      return Runtime.getRuntime().availableProcessors() == 1
          && !Files.readAllLines(Path.of("/sys/devices/system/cpu/online")).contains("0");
    } catch (IOException notLinux) {
      return false;
    }
  }
}
