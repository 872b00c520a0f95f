package dev.tutti.engine.front;

import dev.tutti.Blocks;
import dev.tutti.Codec;
import dev.tutti.Communicator;
import dev.tutti.Located;
import dev.tutti.Received;
import dev.tutti.Request;
import dev.tutti.ResultRequest;
import dev.tutti.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts their own names on the calls that the API writes on other calls, so that errors and reports
 * show what the program called.
 */
interface ComposedMethods extends Communicator {
  /** Makes some calls in the name of a method, unless they are part of another such method. */
  <T> T named(String method, Supplier<T> calls);

  /** The same for a collective, which keeps other threads from making one between its calls. */
  <T> T within(String method, Supplier<T> calls);

  @Override
  default <T> void sendValue(T value, Codec<T> codec, int destination, int tag) {
    var _ =
        named(
            "sendValue",
            () -> {
              Communicator.super.sendValue(value, codec, destination, tag);
              return true;
            });
  }

  @Override
  default <T> T receiveValue(Codec<T> codec, int source, int tag) {
    return named("receiveValue", () -> Communicator.super.receiveValue(codec, source, tag));
  }

  @Override
  default <T> Request sendValueAsync(T value, Codec<T> codec, int destination, int tag) {
    return named(
        "sendValueAsync", () -> Communicator.super.sendValueAsync(value, codec, destination, tag));
  }

  @Override
  default <T> Received<T> receiveValueWithSource(Codec<T> codec, int source, int tag) {
    return named(
        "receiveValueWithSource",
        () -> Communicator.super.receiveValueWithSource(codec, source, tag));
  }

  @Override
  default <T> ResultRequest<Received<T>> receiveValueAsync(Codec<T> codec, int source, int tag) {
    return named(
        "receiveValueAsync", () -> Communicator.super.receiveValueAsync(codec, source, tag));
  }

  @Override
  default Span broadcastCopy(@Nullable Span data, int root) {
    return within("broadcastCopy", () -> Communicator.super.broadcastCopy(data, root));
  }

  @Override
  default Optional<Blocks> gatherv(Span send, int root) {
    return within("gatherv", () -> Communicator.super.gatherv(send, root));
  }

  @Override
  default Span scatter(@Nullable Span send, int root) {
    return within("scatter", () -> Communicator.super.scatter(send, root));
  }

  @Override
  default Span scatterv(@Nullable Blocks send, int root) {
    return within("scatterv", () -> Communicator.super.scatterv(send, root));
  }

  @Override
  default Blocks allgatherv(Span send) {
    return within("allgatherv", () -> Communicator.super.allgatherv(send));
  }

  @Override
  default Blocks alltoallv(Blocks send) {
    return within("alltoallv", () -> Communicator.super.alltoallv(send));
  }

  @Override
  default <T> T broadcastValue(@Nullable T value, Codec<T> codec, int root) {
    return within("broadcastValue", () -> Communicator.super.broadcastValue(value, codec, root));
  }

  @Override
  default String broadcastString(@Nullable String text, int root) {
    return within("broadcastString", () -> Communicator.super.broadcastString(text, root));
  }

  @Override
  default <T> Optional<List<T>> gatherValues(T value, Codec<T> codec, int root) {
    return within("gatherValues", () -> Communicator.super.gatherValues(value, codec, root));
  }

  @Override
  default Optional<List<String>> gatherStrings(String text, int root) {
    return within("gatherStrings", () -> Communicator.super.gatherStrings(text, root));
  }

  @Override
  default <T> List<T> allgatherValues(T value, Codec<T> codec) {
    return within("allgatherValues", () -> Communicator.super.allgatherValues(value, codec));
  }

  @Override
  default List<String> allgatherStrings(String text) {
    return within("allgatherStrings", () -> Communicator.super.allgatherStrings(text));
  }

  @Override
  default <T> T scatterValues(@Nullable List<? extends T> values, Codec<T> codec, int root) {
    return within("scatterValues", () -> Communicator.super.scatterValues(values, codec, root));
  }

  @Override
  default <T> List<T> alltoallValues(List<? extends T> values, Codec<T> codec) {
    return within("alltoallValues", () -> Communicator.super.alltoallValues(values, codec));
  }

  @Override
  default <T> Optional<T> reduceValues(
      T value, Codec<T> codec, BinaryOperator<T> function, int root) {
    return within(
        "reduceValues", () -> Communicator.super.reduceValues(value, codec, function, root));
  }

  @Override
  default <T> T allreduceValues(T value, Codec<T> codec, BinaryOperator<T> function) {
    return within(
        "allreduceValues", () -> Communicator.super.allreduceValues(value, codec, function));
  }

  @Override
  default Located minWithLocation(double value, long location) {
    return within("minWithLocation", () -> Communicator.super.minWithLocation(value, location));
  }

  @Override
  default Located maxWithLocation(double value, long location) {
    return within("maxWithLocation", () -> Communicator.super.maxWithLocation(value, location));
  }

  @Override
  default Communicator splitByHost() {
    return within("splitByHost", () -> Communicator.super.splitByHost());
  }
}
