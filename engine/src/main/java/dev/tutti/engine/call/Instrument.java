package dev.tutti.engine.call;

import dev.tutti.engine.spi.Observer;
import java.util.List;
import java.util.Optional;

/**
 * What a launcher has asked to be attached to the engine of a rank's process, whatever its
 * transport. It is found with {@link java.util.ServiceLoader}.
 */
public interface Instrument {
  /** What is to watch the engine's calls. */
  List<Observer> observers();

  /** What is to hear when calls begin and end. */
  Optional<CallWatcher> watcher(CallGuard guard, int ranks);

  /** What is to stand before the backend of a world that has just been opened. */
  Backend intercept(Backend world);
}
