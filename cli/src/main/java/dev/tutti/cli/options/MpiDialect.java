package dev.tutti.cli.options;

import java.util.Locale;
import java.util.Optional;

/** The values of {@code --api}. Each is known by a class that only its jar has. */
enum MpiDialect {
  OPENMPI("mpi.DirectBuffers"),
  MPJ("mpi.LeadingArguments");

  private final String ownClass;

  MpiDialect(String ownClass) {
    this.ownClass = ownClass;
  }

  /** That class, unless the command runs without the jar. */
  Optional<Class<?>> ownClass() {
    try {
      return Optional.of(Class.forName(ownClass, false, MpiDialect.class.getClassLoader()));
    } catch (ClassNotFoundException _) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
