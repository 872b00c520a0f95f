package dev.tutti.process;

import java.util.regex.Pattern;

/** Tells Tutti's classes from a program's by name, as the class path has no modules to tell by. */
public final class LibraryClasses {
  // The examples, the command and the test kit are programs, so their packages are left out.
  private static final Pattern LIBRARY =
      Pattern.compile(
          "dev\\.tutti\\.([^.]*|(codec|compat|copy|diagnostics|engine|exact|gpu|grid|host|huge|index|kernel|launcher|mpi"
              + "|output|partition|process|request|setup|sharedmemory|shm|spi|storage|toolkit)\\..*)|net\\.openhft\\..*|mpi\\.[^.]*");
  private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\..*");

  private LibraryClasses() {}

  /** Whether the class is Tutti's, or that of a library that a transport calls. */
  public static boolean isLibrary(String className) {
    return LIBRARY.matcher(className).matches();
  }

  /** Whether the class is neither the library's nor the JDK's. */
  public static boolean isProgram(String className) {
    return !isLibrary(className) && !JDK.matcher(className).matches();
  }
}
