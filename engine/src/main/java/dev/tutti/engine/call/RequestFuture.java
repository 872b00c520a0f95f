package dev.tutti.engine.call;

import dev.tutti.Request;
import dev.tutti.Status;
import java.util.concurrent.CompletableFuture;

/** Makes a future of a request. */
public final class RequestFuture {
  private RequestFuture() {}

  public static CompletableFuture<Status> of(Request request, CallGuard guard) {
    guard.share("toFuture");
    return CompletableFuture.supplyAsync(
        request::await, task -> Thread.ofVirtual().name("tutti-future").start(task));
  }
}
