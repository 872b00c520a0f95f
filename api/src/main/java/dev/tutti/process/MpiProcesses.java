package dev.tutti.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises MPI's processes around this one. All but a program's name needs Linux's /proc. */
public final class MpiProcesses {
  // What starts a rank: a launcher, or its daemon on another host.
  private static final Set<String> STARTERS =
      Set.of(
          "orterun",
          "orted",
          "prte",
          "prted",
          "prterun",
          "mpirun",
          "mpiexec",
          "hydra_pmi_proxy",
          "mpispawn");

  // Cray names its library after the compiler, as in libmpi_gnu_91.so.12.
  private static final Pattern LIBRARY =
      Pattern.compile(".*/libmpi(ch|_abi|_(amd|aocc|cray|gnu|intel|nvidia)[_0-9]*)?\\.so[.0-9]*");

  private MpiProcesses() {}

  /** The launcher or daemon that this process descends from. */
  public static Optional<Path> starter() {
    return ancestors().flatMap(process -> asStarter(process).stream()).findFirst();
  }

  /** The MPI library that a process has loaded. */
  public static Optional<String> libraryOf(ProcessHandle process) {
    return read(process, "maps")
        .lines()
        .filter(line -> line.contains("/libmpi") && LIBRARY.matcher(line).matches())
        .map(line -> line.substring(line.indexOf('/')))
        .findFirst();
  }

  /**
   * The rank that started this process, which then has a launcher's variables only by inheritance.
   * A script between the launcher and the JVM has those variables too, but does not use MPI.
   */
  public static Optional<ProcessHandle> parentRank() {
    // With LD_PRELOAD even a script has the library, and then so has this process.
    if (libraryOf(ProcessHandle.current()).isPresent()) {
      return Optional.empty();
    }
    return new MpiVariables(System.getenv())
        .rankVariable()
        .map(name -> name + "=" + System.getenv(name))
        .flatMap(rank ->
            ancestors()
                .takeWhile(p -> asStarter(p).isEmpty() && words(p, "environ").contains(rank))
                .filter(MpiProcesses::usesMpi)
                .findFirst());
  }

  /** This process's parent, its parent, and so on. */
  public static Stream<ProcessHandle> ancestors() {
    return Stream.iterate(
            ProcessHandle.current().parent(),
            Optional::isPresent,
            process -> process.flatMap(ProcessHandle::parent))
        .flatMap(Optional::stream);
  }

  // A rank of 'tutti run' is one even before it loads the library.
  private static boolean usesMpi(ProcessHandle process) {
    return libraryOf(process).isPresent()
        || words(process, "cmdline").contains("-Dtutti.transport=mpi");
  }

  private static Optional<Path> asStarter(ProcessHandle process) {
    return process
        .info()
        .command()
        .map(Path::of)
        .filter(program -> STARTERS.contains(String.valueOf(program.getFileName())));
  }

  private static List<String> words(ProcessHandle process, String file) {
    return List.of(read(process, file).split("\0"));
  }

  private static String read(ProcessHandle process, String file) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
    } catch (IOException notLinuxOrNotOurs) {
      return "";
    }
  }
}
