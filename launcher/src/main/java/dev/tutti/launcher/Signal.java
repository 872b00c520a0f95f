package dev.tutti.launcher;

import java.util.Arrays;
import java.util.Optional;

/** The deadly signals that have the same number on every Unix. */
enum Signal {
  SIGHUP(1),
  SIGINT(2),
  SIGILL(4),
  SIGABRT(6),
  SIGKILL(9),
  SIGSEGV(11),
  SIGTERM(15);

  private final int number;

  Signal(int number) {
    this.number = number;
  }

  /** Java gives 128 plus the signal as the status, and cannot tell that from such an exit. */
  static Optional<Signal> behind(int status) {
    return Arrays.stream(values()).filter(signal -> 128 + signal.number == status).findFirst();
  }

  /** Whether terminals and service managers send it to the launcher and its children at once. */
  boolean reachesWholeGroup() {
    return this == SIGHUP || this == SIGINT || this == SIGTERM;
  }

  String describe() {
    return "signal " + number + " (" + name() + ")";
  }
}
