package dev.tutti.examples;

import dev.tutti.Communicator;
import java.util.HashMap;
import java.util.Map;

/** An example's {@code --name value} arguments. A wrong one ends the job with status 2. */
final class Options {
  private static final int WRONG_USAGE = 2;

  private final Communicator comm;
  private final Map<String, String> values;

  Options(Communicator comm, String[] args, Map<String, String> defaults) {
    this.comm = comm;
    this.values = new HashMap<>(defaults);
    for (int i = 0; i < args.length; i++) {
      String[] parts = args[i].split("=", 2);
      if (!defaults.containsKey(parts[0])) {
        comm.abort(
            WRONG_USAGE,
            "'%s' is not one of the options %s"
                .formatted(args[i], defaults.keySet().stream().sorted().toList()));
      } else if (parts.length == 1 && i + 1 == args.length) {
        comm.abort(WRONG_USAGE, args[i] + " needs a value");
      }
      values.put(parts[0], parts.length == 2 ? parts[1] : args[++i]);
    }
  }

  /** Ends the job. It returns a type so that a caller can write {@code throw}. */
  IllegalStateException refuse(String reason) {
    comm.abort(WRONG_USAGE, reason);
    return new IllegalStateException(reason);
  }

  String text(String name) {
    return values.getOrDefault(name, "");
  }

  int number(String name, int least, int most) {
    String text = text(name);
    long value = text.matches("-?[0-9]{1,18}") ? Long.parseLong(text) : Long.MIN_VALUE;
    if (value < least || value > most) {
      comm.abort(
          WRONG_USAGE,
          "%s takes a whole number from %d to %d, not '%s'".formatted(name, least, most, text));
    }
    return (int) value;
  }
}
