package dev.tutti.layers.index;

import dev.tutti.Communicator;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Watches what is sent on a communicator's private channels. */
final class Traffic {
  record Message(int destination, long elements) {}

  private interface Watcher {
    Object call(String method, Object[] arguments, Callable<Object> real) throws Exception;
  }

  private final List<Message> sent = new ArrayList<>();

  Communicator watching(Communicator comm) {
    return proxy(
        Communicator.class,
        comm,
        (method, _, real) ->
            method.equals("openChannel") ? watching((Channel) real.call()) : real.call());
  }

  List<Message> during(Runnable operation) {
    sent.clear();
    operation.run();
    return List.copyOf(sent);
  }

  private Channel watching(Channel channel) {
    return proxy(
        Channel.class,
        channel,
        (method, arguments, real) -> {
          if (method.equals("prepare") && arguments[1] instanceof Routine routine) {
            arguments[1] = (Routine) (steps, stage) -> routine.plan(watching(steps), stage);
          }
          return real.call();
        });
  }

  private Steps watching(Steps steps) {
    return proxy(
        Steps.class,
        steps,
        (method, arguments, real) -> {
          if (method.equals("send")) {
            sent.add(new Message((int) arguments[3], (long) arguments[2]));
          }
          return real.call();
        });
  }

  private static <T> T proxy(Class<T> type, T target, Watcher watcher) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              try {
                return watcher.call(
                    method.getName(), arguments, () -> method.invoke(target, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
