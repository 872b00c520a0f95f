package dev.tutti.launcher.process;

import java.util.Arrays;
import java.util.Optional;

/** The common deadly signals. */
public enum Signal {
  SIGHUP(1),
  SIGINT(2),
  SIGQUIT(3),
  SIGILL(4),
  SIGTRAP(5),
  SIGABRT(6),
  SIGBUS(7, 10),
  SIGFPE(8),
  SIGKILL(9),
  SIGUSR1(10, 30),
  SIGSEGV(11),
  SIGUSR2(12, 31),
  SIGPIPE(13),
  SIGALRM(14),
  SIGTERM(15),
  SIGXCPU(24),
  SIGXFSZ(25),
  SIGSYS(31, 12);

  private final int number;

  Signal(int everywhere) {
    this(everywhere, everywhere);
  }

  Signal(int onLinux, int onMacAndBsd) {
    number = "Linux".equals(System.getProperty("os.name")) ? onLinux : onMacAndBsd;
  }

  /** Java gives 128 plus the signal as the status, and cannot tell that from such an exit. */
  public static Optional<Signal> behind(int status) {
    return Arrays.stream(values()).filter(signal -> 128 + signal.number == status).findFirst();
  }

  /** Whether terminals and service managers send it to the launcher and its children at once. */
  public boolean reachesWholeGroup() {
    return this == SIGHUP || this == SIGINT || this == SIGTERM;
  }

  public String describe() {
    return "signal " + number + " (" + name() + ")";
  }
}
