package dev.tutti.mpi.rank;

import dev.tutti.mpi.binding.Binding;
import dev.tutti.mpi.binding.JvmSignals;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The thread that initialises MPI. MPI wants the same one to finalise it, and by then the thread
 * that opened the first session may be gone.
 */
final class MainThread {
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("tutti-mpi").factory());
  private final Binding binding;

  private MainThread(Binding binding) {
    this.binding = binding;
  }

  static MainThread initialize(Binding binding) {
    MainThread main = new MainThread(binding);
    main.run(() -> JvmSignals.initialize(binding));
    return main;
  }

  void finalizeMpi() {
    run(binding::finalizeMpi);
  }

  private void run(Runnable call) {
    try {
      CompletableFuture.runAsync(call, thread).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
