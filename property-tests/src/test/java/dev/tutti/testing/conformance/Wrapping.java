package dev.tutti.testing.conformance;

import dev.tutti.Communicator;
import dev.tutti.spi.Channel;
import dev.tutti.spi.Routine;
import dev.tutti.spi.Steps;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Puts a fault between a program and the library. */
final class Wrapping {
  /** A call on its way. A fault may change its arguments before it lets it proceed. */
  @SuppressWarnings("ArrayRecordComponent") // It is the proxy's own array.
  record Call<T>(T target, String name, Object[] arguments, Supplier<Object> proceeding) {
    boolean is(String method, int argumentCount) {
      return name.equals(method) && arguments.length == argumentCount;
    }

    Object proceed() {
      return proceeding.get();
    }
  }

  interface Fault<T> {
    Object intercept(Call<T> call);
  }

  private Wrapping() {}

  /** Wraps a communicator, and those derived from it. */
  static UnaryOperator<Communicator> communicators(Fault<Communicator> fault) {
    return comm ->
        wrap(
            Communicator.class,
            comm,
            call -> {
              Object result = fault.intercept(call);
              return result instanceof Communicator derived
                  ? communicators(fault).apply(derived)
                  : result;
            });
  }

  /** Wraps the steps of a layer's operations, with one new fault for each channel. */
  static UnaryOperator<Communicator> stepsOf(String operation, IntFunction<Fault<Steps>> forRank) {
    return communicators(call ->
        call.is("openChannel", 0)
            ? channel((Channel) call.proceed(), operation, forRank.apply(call.target().rank()))
            : call.proceed());
  }

  private static Channel channel(Channel real, String operation, Fault<Steps> fault) {
    return wrap(
        Channel.class,
        real,
        call -> {
          if (call.is("prepare", 2) && call.arguments[0].toString().startsWith(operation)) {
            Routine routine = (Routine) call.arguments[1];
            call.arguments[1] =
                (Routine) (steps, stage) -> routine.plan(wrap(Steps.class, steps, fault), stage);
          }
          return call.proceed();
        });
  }

  private static <T> T wrap(Class<T> type, T real, Fault<T> fault) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, given) -> {
              Object[] arguments = given == null ? new Object[0] : given;
              Supplier<Object> proceeding =
                  () -> {
                    try {
                      return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                      if (e.getCause() instanceof Error error) {
                        throw error;
                      }
                      throw (RuntimeException) e.getCause();
                    } catch (IllegalAccessException e) {
                      throw new IllegalStateException(e);
                    }
                  };
              return fault.intercept(new Call<>(real, method.getName(), arguments, proceeding));
            }));
  }
}
