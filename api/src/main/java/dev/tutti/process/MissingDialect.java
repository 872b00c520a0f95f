package dev.tutti.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a program that imports {@code mpi.*} which flag it needs. */
public final class MissingDialect {
  private static final Pattern OPEN_MPI = Pattern.compile("getRank|getSize|getProcessorName");
  // A call in a source, or a name behind its length in a class file.
  private static final Pattern MPJ =
      Pattern.compile("\\.(Rank|Size)\\s*\\(|\\x00\\x04(Rank|Size)|Get_processor_name");

  private MissingDialect() {}

  /**
   * The value of {@code --api} for a program with this source, or whose class file has this text.
   */
  public static Optional<String> guess(String code) {
    boolean isOpenMpi = OPEN_MPI.matcher(code).find();
    return isOpenMpi == MPJ.matcher(code).find()
        ? Optional.empty()
        : Optional.of(isOpenMpi ? "openmpi" : "mpj");
  }

  public static String advice(String code) {
    return "the program imports mpi.*, so add --api %s before its name"
        .formatted(guess(code).orElse("openmpi (for getRank) or --api mpj (for Rank)"));
  }

  /** A class file as text, in which the names of the methods that it calls can be found. */
  public static String codeOf(String className, ClassLoader loader) {
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return in == null ? "" : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return ""; // The advice is then less exact.
    }
  }

  /** The advice to add to the text of an error, which is empty unless the error is about that. */
  public static String suffix(Throwable error, String className, ClassLoader loader) {
    boolean isMissing =
        error instanceof NoClassDefFoundError
            && String.valueOf(error.getMessage()).startsWith("mpi/")
            && loader.getResource("mpi/MPI.class") == null;
    return isMissing ? "; " + advice(codeOf(className, loader)) : "";
  }

  /** The same for an error that the calling thread's program has thrown. */
  public static String suffix(Throwable error) {
    StackTraceElement[] stack = error.getStackTrace();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return stack.length == 0 || loader == null
        ? ""
        : suffix(error, stack[0].getClassName(), loader);
  }
}
