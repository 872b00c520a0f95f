package mpi;

import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys with values. Tutti keeps them for the program, and takes no hints from them. */
@SuppressWarnings({
  "exports",
  "AvoidCommonTypeNames"
}) // Callers need no JSpecify, and the name is the original's.
public final class Info implements Freeable, Cloneable {
  private @Nullable Map<String, String> entries;

  public Info() throws MPIException {
    this(Calls.<Map<String, String>>local("Info", LinkedHashMap::new));
  }

  Info(@Nullable Map<String, String> entries) {
    this.entries = entries;
  }

  static Info empty() {
    return new Info(new LinkedHashMap<>());
  }

  /** That of {@link MPI#INFO_NULL} is empty. */
  static Info copyOf(Info info) {
    return MpiError.present(info, "the info").isNull()
        ? empty()
        : new Info(new LinkedHashMap<>(info.entries()));
  }

  public void set(String key, String value) throws MPIException {
    Calls.run(
        "set",
        () ->
            entries()
                .put(
                    checked(key, "key", MPI.MAX_INFO_KEY, ErrorClass.INFO_KEY),
                    checked(value, "value", MPI.MAX_INFO_VAL, ErrorClass.INFO_VALUE)));
  }

  public @Nullable String get(String key) throws MPIException {
    return Calls.local("get", this::entries).get(key);
  }

  public void delete(String key) throws MPIException {
    Calls.run(
        "delete",
        () -> {
          if (entries().remove(key) == null) {
            throw ErrorClass.INFO_NOKEY.error("the info has no key '%s'", key);
          }
        });
  }

  public int size() throws MPIException {
    return Calls.local("size", this::entries).size();
  }

  public String getKey(int index) throws MPIException {
    return Calls.local(
        "getKey",
        () -> {
          if (index < 0 || index >= entries().size()) {
            throw ErrorClass.INFO_KEY.error(
                "index %d is outside 0..%d", index, entries().size() - 1);
          }
          return List.copyOf(entries().keySet()).get(index);
        });
  }

  @Override
  public Info clone() {
    return new Info(new LinkedHashMap<>(entries()));
  }

  public Info dup() throws MPIException {
    return Calls.local("dup", this::clone);
  }

  @Override
  public void free() throws MPIException {
    Calls.local("free", this::entries);
    entries = null;
  }

  public boolean isNull() {
    return entries == null;
  }

  Map<String, String> entries() {
    if (entries == null) {
      throw ErrorClass.INFO.error("the info is null, or has been freed");
    }
    return entries;
  }

  private static String checked(String text, String role, int limit, ErrorClass errorClass) {
    if (MpiError.present(text, "the " + role).isEmpty() || text.length() > limit) {
      throw errorClass.error(
          "the %s has %d characters, but must have 1..%d", role, text.length(), limit);
    }
    return text;
  }
}
