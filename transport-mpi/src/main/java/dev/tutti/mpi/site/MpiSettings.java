package dev.tutti.mpi.site;

import dev.tutti.spi.KnownSettings;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The transport's system properties.
 *
 * @param binding {@code auto}, {@code jar} or {@code ffm}
 * @param vendorCollectives whether MPI's own collectives are wanted
 * @param cuda whether MPI gets device pointers: {@code off}, {@code on} or {@code force}
 * @param rings whether the ranks of a host are to share memory
 * @param color the part of the world that the job is, if not all
 * @param communicator the Fortran handle of the communicator that stands for the world, if any
 */
public record MpiSettings(
    String binding,
    boolean vendorCollectives,
    String cuda,
    boolean rings,
    OptionalLong color,
    OptionalLong communicator,
    Optional<String> library,
    Optional<String> jar) {
  public static final String BINDING = "tutti.mpi.binding";
  public static final String COLLECTIVES = "tutti.mpi.collectives";
  public static final String COLOR = "tutti.mpi.color";
  public static final String COMMUNICATOR = "tutti.mpi.communicator";
  public static final String RINGS = "tutti.mpi.rings";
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
        // Device pointers that are meant for MPI must reach it, whoever the peer is.
        word(properties, RINGS).equals("on") && word(properties, CUDA).equals("off"),
        KnownSettings.number(COLOR, properties.apply(COLOR)),
        KnownSettings.number(COMMUNICATOR, properties.apply(COMMUNICATOR)),
        Optional.ofNullable(properties.apply(LIBRARY)),
        Optional.ofNullable(properties.apply(JAR)));
  }

  private static String word(Function<String, @Nullable String> properties, String name) {
    return KnownSettings.word(name, properties.apply(name));
  }
}
