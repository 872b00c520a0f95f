package dev.tutti.release;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Tutti;
import dev.tutti.simulator.Simulator;
import dev.tutti.spi.Provider;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** A class loader that hides the service files stands in for a jar that has lost them. */
class FatJarTest {
  /** Would quietly run two jobs of one rank, if the simulator's provider were not looked for. */
  public static final class Simulated implements Runnable {
    @Override
    public void run() {
      Simulator.run(
          2,
          _ -> {
            Tutti.run(_ -> {});
          });
    }
  }

  @Test
  void everyTransportSaysThatItsServiceFileWasLost() throws Exception {
    try (URLClassLoader jar = withoutServiceFiles()) {
      for (Provider provider : ServiceLoader.load(Provider.class)) {
        System.setProperty("tutti.transport", provider.name());
        assertThatThrownBy(
                () -> jar.loadClass(Tutti.class.getName()).getMethod("open").invoke(null))
            .cause()
            .hasMessageContainingAll(provider.getClass().getName(), "merge the service files");
      }
    } finally {
      System.clearProperty("tutti.transport");
    }
  }

  @Test
  void soDoesASimulatedRank() throws Exception {
    try (URLClassLoader jar = withoutServiceFiles()) {
      Runnable program =
          (Runnable) jar.loadClass(Simulated.class.getName()).getConstructor().newInstance();
      assertThatThrownBy(program::run)
          .hasMessageContainingAll("transport 'sim'", "merge the service files");
    }
  }

  private static URLClassLoader withoutServiceFiles() throws IOException {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
      @Override
      public Enumeration<URL> findResources(String name) {
        return Collections.emptyEnumeration();
      }
    };
  }
}
