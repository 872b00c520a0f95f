package dev.tutti.engine.solo;

import dev.tutti.engine.Engine;
import dev.tutti.engine.EngineSettings;
import dev.tutti.spi.Provider;
import dev.tutti.spi.Session;

/** Gives a process that no launcher started a job of one rank. Sessions share nothing. */
public final class SoloProvider implements Provider {
  @Override
  public String name() {
    return SoloTransport.NAME;
  }

  @Override
  public Session open() {
    return new Engine(new SoloTransport(), EngineSettings.fromSystemProperties()).openSession();
  }
}
