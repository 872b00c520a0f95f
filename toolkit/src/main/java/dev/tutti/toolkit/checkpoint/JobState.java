package dev.tutti.toolkit.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tutti.Codec;
import dev.tutti.toolkit.array.GridArray;
import dev.tutti.toolkit.call.Call;
import dev.tutti.toolkit.call.Values;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The named arrays and values that one checkpoint is to hold. Nothing is copied until it is saved.
 *
 * <p>A name becomes a file's. It has 1 to 100 letters from a to z in either case, digits, hyphens
 * and underscores, and differs from the others in more than case.
 */
public final class JobState {
  private static final Pattern NAME = Pattern.compile("[\\w-]{1,100}");

  record Value<T>(T value, Codec<T> codec) {
    byte[] encode(Call call, String name) {
      return Values.encode(call, codec, value, "the value '" + name + "'");
    }
  }

  final SortedMap<String, GridArray> arrays = new TreeMap<>();
  final SortedMap<String, Value<?>> values = new TreeMap<>();
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** A state that holds nothing yet. */
  public JobState() {}

  /** Adds an array, without its halo, and returns this state. */
  public JobState array(String name, GridArray array) {
    requireNonNull(array, "JobState.array: the array is null");
    arrays.put(claim("JobState.array", name), array);
    return this;
  }

  /** Adds a value that is the same on every rank, and returns this state. */
  public <T> JobState value(String name, T value, Codec<T> codec) {
    requireNonNull(value, "JobState.value: the value is null");
    requireNonNull(codec, "JobState.value: the codec is null");
    values.put(claim("JobState.value", name), new Value<>(value, codec));
    return this;
  }

  private String claim(String method, String name) {
    if (!NAME.matcher(requireNonNull(name, () -> method + ": the name is null")).matches()) {
      throw new IllegalArgumentException(
          "%s: the name '%s' must be 1 to 100 of a-z, A-Z, 0-9, - and _".formatted(method, name));
    }
    if (!names.add(name)) {
      throw new IllegalArgumentException(
          "%s: the name '%s' is taken, perhaps in another case".formatted(method, name));
    }
    return name;
  }
}
