package dev.tutti.engine.progress;

import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Observer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several observers as one. Each hears of an event in the order in which they were attached. */
record Observers(Observer first, Observer rest) implements Observer {
  /** Null for none, so that an engine that nobody watches pays only for a null check. */
  static @Nullable Observer of(List<Observer> all) {
    Observer rest = all.size() <= 1 ? null : of(all.subList(1, all.size()));
    return rest != null
        ? new Observers(all.getFirst(), rest)
        : all.isEmpty() ? null : all.getFirst();
  }

  @Override
  public boolean admits(Call collective) {
    return first.admits(collective) && rest.admits(collective);
  }

  @Override
  public void started(Call call) {
    first.started(call);
    rest.started(call);
  }

  @Override
  public void completed(Call call) {
    first.completed(call);
    rest.completed(call);
  }

  @Override
  public void reported(Call call) {
    first.reported(call);
    rest.reported(call);
  }

  @Override
  public void opened(Group group) {
    first.opened(group);
    rest.opened(group);
  }

  @Override
  public void closed(Group group) {
    first.closed(group);
    rest.closed(group);
  }

  @Override
  public void waiting(List<? extends Call> calls) {
    first.waiting(calls);
    rest.waiting(calls);
  }

  @Override
  public void answered(Query query, long answer) {
    first.answered(query, answer);
    rest.answered(query, answer);
  }
}
