package dev.tutti.cli;

/**
 * One line of the doctor's report.
 *
 * @param text what was found, and the remedy if that is not enough
 */
record DoctorLine(String subject, boolean passed, String text) {
  String line() {
    return "%-13s  %-7s  %s".formatted(subject, passed ? "ok" : "lacking", text);
  }
}
