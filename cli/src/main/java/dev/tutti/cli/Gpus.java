package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tutti.TuttiException;
import dev.tutti.cli.gpu.PathProbe;
import dev.tutti.cli.options.Installation;
import dev.tutti.gpu.Gpu;
import dev.tutti.gpu.Route;
import dev.tutti.launcher.JobSpec;
import dev.tutti.launcher.LaunchException;
import dev.tutti.launcher.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** What the commands need to know about this machine's GPUs. */
final class Gpus {
  private static final Duration PROBE_LIMIT = Duration.ofMinutes(1);

  private Gpus() {}

  /** Refuses {@code --memory device} on a machine with no GPU. */
  static void require() {
    try {
      var _ = Gpu.devices();
    } catch (TuttiException e) {
      throw new LaunchException("--memory device needs a GPU: " + e.getMessage(), e);
    }
  }

  /** The doctor's lines: the devices and, if there is one, how two ranks reach each other's. */
  static List<DoctorLine> checks() {
    try {
      String devices = Gpu.devices().stream().map(Object::toString).collect(joining("; "));
      return List.of(new DoctorLine("GPUs", true, devices), path());
    } catch (TuttiException e) {
      return List.of(new DoctorLine("GPUs", false, "" + e.getMessage()));
    }
  }

  private static DoctorLine path() {
    String subject = "GPU path";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    JobSpec probe = Installation.job(2, "shm", PathProbe.class).withTimeout(PROBE_LIMIT);
    try {
      if (new Launcher(InputStream.nullInputStream(), out, err).run(probe) != 0) {
        String why = err.toString(UTF_8).lines().findFirst().orElse("");
        return new DoctorLine(subject, false, "two ranks fail to exchange a message: " + why);
      }
    } catch (LaunchException e) {
      return new DoctorLine(subject, false, "two ranks cannot start: " + e.getMessage());
    }
    String route = out.toString(UTF_8).strip();
    return route.startsWith(Route.Path.DIRECT.toString())
        ? new DoctorLine(subject, true, route)
        : new DoctorLine(subject, false, "messages are staged through the host: " + route);
  }
}
