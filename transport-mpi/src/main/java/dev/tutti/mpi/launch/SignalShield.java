package dev.tutti.mpi.launch;

import dev.tutti.mpi.site.MpiPrograms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Starts MPI's launcher with SIGINT and SIGTERM blocked. Terminals and batch systems send them to
 * it as well as to {@code tutti run}, and it would kill the ranks before their hooks had run.
 * Neither Java nor a shell can block a signal, and the launchers override one that is ignored.
 */
final class SignalShield {
  private static final String SCRIPT =
      "delete $ENV{PERL_BADLANG}; sigprocmask(SIG_BLOCK, POSIX::SigSet->new(SIGINT, SIGTERM));"
          + " exec {$ARGV[0]} @ARGV or die \"cannot start $ARGV[0]: $!\\n\"";

  private SignalShield() {}

  /** The words that go before the launcher, or none on a system without Perl. */
  static List<String> words(@Nullable String searchPath) {
    // The variable silences Perl's warning about a locale that is not installed.
    return MpiPrograms.find("perl", searchPath).isPresent()
        ? List.of("env", "PERL_BADLANG=0", "perl", "-MPOSIX=:signal_h", "-e", SCRIPT, "--")
        : List.of();
  }
}
