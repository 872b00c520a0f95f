package mpi;

import dev.tutti.Communicator;
import dev.tutti.Tutti;
import dev.tutti.spi.MainMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MPJ Express starts a program with its rank, the job's configuration and a device's name before
 * the user's arguments. Tutti's launcher finds this class, and runs it in the program's place.
 */
final class LeadingArguments {
  private static final int COUNT = 3;
  private static final List<String> DEVICES =
      List.of("smpdev", "niodev", "hybdev", "mxdev", "native");

  private LeadingArguments() {}

  /** Takes the program's class, and then its arguments. */
  public static void main(String[] args) throws Throwable {
    List<String> arguments = new ArrayList<>();
    try (Communicator job = Tutti.open()) {
      // As in the multicore device, the configuration is the number of ranks.
      Collections.addAll(arguments, "" + job.rank(), "" + job.size(), DEVICES.getFirst());
    }
    arguments.addAll(List.of(args).subList(1, args.length));
    MainMethod.of(args[0], LeadingArguments.class.getClassLoader()).invoke(arguments);
  }

  /** Under a plain {@code mpirun java} there are none, unless the user has typed them. */
  static String[] removedFrom(String @Nullable [] arguments) {
    if (arguments == null) {
      return new String[0];
    }
    boolean areThere = arguments.length >= COUNT && DEVICES.contains(arguments[COUNT - 1]);
    return Arrays.copyOfRange(arguments, areThere ? COUNT : 0, arguments.length);
  }
}
