package dev.tutti.mpi.site;

import dev.tutti.spi.KnownSettings;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The transport's system properties.
 *
 * @param binding {@code auto}, {@code jar} or {@code ffm}
 * @param vendorCollectives whether MPI's own collectives are wanted
 * @param cuda whether MPI gets device pointers: {@code off}, {@code on} or {@code force}
 */
public record MpiSettings(
    String binding,
    boolean vendorCollectives,
    String cuda,
    Optional<String> library,
    Optional<String> jar) {
  public static final String BINDING = "tutti.mpi.binding";
  public static final String COLLECTIVES = "tutti.mpi.collectives";
  public static final String CUDA = "tutti.mpi.cuda";
  public static final String LIBRARY = "tutti.mpi.library";
  public static final String JAR = "tutti.mpi.jar";

  /**
   * Reads the properties.
   *
   * @throws IllegalArgumentException if one has a wrong value
   */
  public static MpiSettings of(Function<String, @Nullable String> properties) {
    return new MpiSettings(
        word(properties, BINDING),
        word(properties, COLLECTIVES).equals("vendor"),
        word(properties, CUDA),
        Optional.ofNullable(properties.apply(LIBRARY)),
        Optional.ofNullable(properties.apply(JAR)));
  }

  private static String word(Function<String, @Nullable String> properties, String name) {
    return KnownSettings.word(name, properties.apply(name));
  }
}
