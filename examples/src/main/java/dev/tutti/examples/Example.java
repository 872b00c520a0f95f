package dev.tutti.examples;

import java.util.List;

/**
 * A program that {@code tutti example} can run.
 *
 * @param name what the user types
 * @param mainClass where the program starts
 * @param description one line for the help text
 */
public record Example(String name, Class<?> mainClass, String description) {
  /** Every example. A new one takes one line here. */
  public static final List<Example> ALL =
      List.of(
          new Example("is", IntegerSort.class, "The NAS integer sort. [--class S|W|A|B]"),
          new Example(
              "cg",
              ConjugateGradient.class,
              "NAS conjugate gradients. [--class S|W|A|B] [--iterations K]"),
          new Example(
              "heat",
              Heat.class,
              "A halo stencil. [--size N] [--steps N] [--out FILE.png] [--checkpoint FOLDER] [--every N]"),
          new Example("heat-gpu", DeviceHeat.class, "The same on GPUs, with the same options."),
          new Example(
              "train", Train.class, "Gradient descent that overlaps its sums. [--epochs N]"),
          new Example(
              "fft", Fft.class, "A 3-D Fourier transform. [--in A.npy | --size N] [--out B.npy]"),
          new Example("sweep", Sweep.class, "A parameter sweep on the task pool. [--angles N]"),
          new Example("queue", WorkQueue.class, "A work queue that counts primes. [--below N]"),
          new Example(
              "exact", ExactSpeed.class, "Times exact sums against plain loops. [--length N]"));
}
