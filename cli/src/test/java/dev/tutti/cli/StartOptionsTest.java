package dev.tutti.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jars, debuggers and the placement of ranks. */
@Tag("extended")
class StartOptionsTest extends TransportJobs {
  private static final byte[] HANDSHAKE = "JDWP-Handshake".getBytes(US_ASCII);

  @ParameterizedTest
  @CsvSource({"sim, -jar", "shm, --checked"})
  void aJarRunsAsItsManifestSays(String transport, String option) throws Exception {
    pack("lib.jar", "Printer", new Manifest());
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", "Packed");
    manifest.getMainAttributes().putValue("Class-Path", "lib.jar");
    manifest.getMainAttributes().putValue("Add-Opens", "java.base/java.io");
    pack("my app.jar", "Packed", manifest);
    ProcessBuilder run = run(transport, option, "my app.jar", "-n", "a b");
    run.environment().remove("CLASSPATH");
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines())
          .containsExactlyInAnyOrder("0 false true [-n, a b]", "1 false true [-n, a b]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "openmpi"})
  void oneRankWaitsForADebuggerOnLoopback(String transport) throws Exception {
    ProcessBuilder run = run(transport, "--debug-rank", "1", "Packed");
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      tutti.await("Listening for transport dt_socket at address: ");
      tutti.await("\n");
      assertThat(tutti.out()).doesNotContain("1 true");
      int port = Integer.parseInt(tutti.out().replaceAll("(?s).*address: (\\d+).*", "$1"));
      // The rank goes on when the debugger leaves.
      try (Socket debugger = new Socket(InetAddress.getLoopbackAddress(), port)) {
        debugger.getOutputStream().write(HANDSHAKE);
        assertThat(debugger.getInputStream().readNBytes(HANDSHAKE.length)).isEqualTo(HANDSHAKE);
        assertThat(debugger.getInputStream().read()).as("the event of the start").isNotNegative();
      }
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.out().lines())
          .contains("0 " + transport.equals("sim") + " false []", "1 true false []");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sim", "chronicle", "openmpi", "mpich", "srun", "srun-mpich"})
  @Tag("slow")
  void theOtherTransportsDoTheSame(String transport) throws Exception {
    aJarRunsAsItsManifestSays(transport, "-jar");
    oneRankWaitsForADebuggerOnLoopback(transport);
  }

  /** Beside {@code --bind-to none}, Open MPI 4 ignores the request and Open MPI 5 refuses it. */
  @Test
  void openMpiBindsARankToTheCoresThatTheUserAsksFor() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "it needs two cores");
    ProcessBuilder run =
        run(
            "openmpi",
            "-n",
            "1",
            "--mpi-arg=--report-bindings",
            "--mpi-arg=--map-by",
            "--mpi-arg=slot:PE=1",
            "Packed");
    try (CommandProcess tutti = new CommandProcess(run, scratch)) {
      assertThat(tutti.status()).as(tutti.err()).isZero();
      assertThat(tutti.err()).containsIgnoringCase("rank 0 bound to");
    }
  }

  private void pack(String jar, String className, Manifest manifest) throws IOException {
    Path file = scratch.resolve(jar);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      out.putNextEntry(new JarEntry(className + ".class"));
      Files.copy(classes.resolve(className + ".class"), out);
    }
  }
}
