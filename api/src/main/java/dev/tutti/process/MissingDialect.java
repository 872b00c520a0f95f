package dev.tutti.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Tells a program that imports {@code mpi.*}, but has no such classes, which flag it needs. */
public final class MissingDialect {
  private static final Pattern OPEN_MPI = Pattern.compile("getRank|getSize|getProcessorName");
  private static final Pattern MPJ =
      Pattern.compile("(?<![A-Za-z])(Rank|Size|Get_processor_name)(?![A-Za-z])");

  private MissingDialect() {}

  /** The advice for a program with this source, or whose class file has this text. */
  public static String advice(String code) {
    boolean isOpenMpi = OPEN_MPI.matcher(code).find();
    String flag =
        isOpenMpi == MPJ.matcher(code).find()
            ? "--api openmpi (for getRank) or --api mpj (for Rank)"
            : "--api " + (isOpenMpi ? "openmpi" : "mpj");
    return "the program imports mpi.*, so add " + flag + " before its name";
  }

  /** The advice to add to the text of an error, which is empty unless the error is about that. */
  public static String suffix(Throwable error, String className, ClassLoader loader) {
    if (!(error instanceof NoClassDefFoundError)
        || !String.valueOf(error.getMessage()).startsWith("mpi/")
        || loader.getResource("mpi/MPI.class") != null) {
      return "";
    }
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return "; "
          + advice(in == null ? "" : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
    } catch (IOException _) {
      return "; " + advice("");
    }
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
