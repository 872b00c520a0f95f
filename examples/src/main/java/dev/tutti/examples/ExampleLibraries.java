package dev.tutti.examples;

import java.util.List;
import org.jtransforms.fft.DoubleFFT_1D;
import org.visnow.jlargearrays.LargeArray;

/** The libraries that only the examples use, and that the command keeps from users' programs. */
public final class ExampleLibraries {
  /** One class of each jar. */
  public static final List<Class<?>> CLASSES = List.of(DoubleFFT_1D.class, LargeArray.class);

  private ExampleLibraries() {}
}
