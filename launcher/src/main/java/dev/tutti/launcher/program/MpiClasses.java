package dev.tutti.launcher.program;

import dev.tutti.process.MissingDialect;
import java.net.URL;
import java.util.Optional;

/** Whose classes a program gets if it imports {@code mpi.*}. */
enum MpiClasses {
  NONE,
  ORIGINAL,
  OPENMPI,
  MPJ;

  /** In tutti-compat-mpj. It gives each rank the three arguments that MPJ Express would. */
  static final String MPJ_MAIN = "mpi.LeadingArguments";

  private static final String MPI = "mpi/MPI.class";

  static MpiClasses of(ClassLoader loader) {
    URL inUse = loader.getResource(MPI);
    if (inUse == null) {
      return NONE;
    }
    if (isBeside(inUse, MPJ_MAIN, loader)) {
      return MPJ;
    }
    return isBeside(inUse, "mpi.DirectBuffers", loader) ? OPENMPI : ORIGINAL;
  }

  /** Says which flag a program with this source or class file needs, if it seems to lack that. */
  Optional<String> adviceFor(String code) {
    if (this == NONE || !(code.contains("mpi/MPI") || code.contains("import mpi."))) {
      return Optional.empty();
    }
    return this == ORIGINAL
        ? Optional.of(MissingDialect.advice(code) + ", or it runs on the original library")
        : MissingDialect.guess(code)
            .filter(dialect -> !dialect.equalsIgnoreCase(name()))
            .map(dialect -> "the program seems to need --api " + dialect + " instead");
  }

  /** An earlier entry of the class path may hide a dialect. */
  private static boolean isBeside(URL mpi, String className, ClassLoader loader) {
    String file = className.replace('.', '/') + ".class";
    return String.valueOf(loader.getResource(file)).replace(file, MPI).equals(mpi.toString());
  }
}
