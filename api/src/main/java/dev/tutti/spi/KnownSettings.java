package dev.tutti.spi;

import static dev.tutti.spi.SettingForm.SWITCH;
import static dev.tutti.spi.SettingForm.TEXT;
import static dev.tutti.spi.SettingForm.words;
import static java.util.Map.entry;

import dev.tutti.spi.SettingForm.Size;
import dev.tutti.spi.SettingForm.Whole;
import dev.tutti.spi.SettingForm.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Every {@code tutti.*} setting, and how its value is read. The list is in one place so that a typo
 * is found whichever modules are present. All methods throw an {@link IllegalArgumentException}
 * that names the setting, with a suggestion where there is one.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class KnownSettings {
  private static final String ROOT = "tutti";
  private static final String PREFIX = ROOT + ".";

  /** What a launcher tells itself and its ranks. */
  private static final List<String> INTERNAL = List.of("tutti.job.", "tutti.rank.");

  private static final Map<String, SettingForm> FORMS =
      Map.ofEntries(
          entry(
              "tutti.algorithm",
              new SettingForm.WordsOrNames(new Words(List.of("auto", "small", "large")))),
          entry("tutti.check", SWITCH),
          entry("tutti.check.compare", SWITCH),
          entry("tutti.check.exhaustive", SWITCH),
          entry("tutti.check.replay", TEXT),
          entry("tutti.check.schedules", new Whole(1, Long.MAX_VALUE)),
          entry("tutti.check.seconds", new Whole(1, Long.MAX_VALUE)),
          entry("tutti.checked", SWITCH),
          entry("tutti.chunk", new Size(1)),
          entry("tutti.credit", new Size(0)),
          entry("tutti.dir", TEXT),
          entry("tutti.gpu.chunk", new Size(Long.BYTES)),
          entry("tutti.gpu.path", words("direct", "shared", "transport")),
          entry("tutti.gpu.share", SWITCH),
          entry("tutti.label", SWITCH),
          entry("tutti.mpi.binding", words("auto", "jar", "ffm")),
          entry("tutti.mpi.collectives", words("tutti", "vendor")),
          entry("tutti.mpi.color", new Whole(0, Integer.MAX_VALUE)),
          entry("tutti.mpi.communicator", new Whole(Integer.MIN_VALUE, Integer.MAX_VALUE)),
          entry("tutti.mpi.cuda", words("off", "on", "force")),
          entry("tutti.mpi.jar", TEXT),
          entry("tutti.mpi.library", TEXT),
          entry("tutti.mpi.rings", words("on", "off")),
          entry("tutti.network", TEXT),
          entry("tutti.polls", new Whole(1, Long.MAX_VALUE)),
          entry("tutti.profile", SWITCH),
          entry("tutti.profile.page", TEXT),
          entry("tutti.progress", words("calls", "thread")),
          entry("tutti.seed", new Whole(Long.MIN_VALUE, Long.MAX_VALUE)),
          entry("tutti.shm.budget", new Size(0)),
          entry("tutti.shm.cores", new Whole(1, 999_999)),
          entry("tutti.shm.heap", new Size(0)),
          entry("tutti.shm.nontemporal", words("never", "auto", "always")),
          entry("tutti.test.schedules", new Whole(0, Integer.MAX_VALUE)),
          entry("tutti.trace", TEXT),
          entry("tutti.transport", TEXT));

  private KnownSettings() {}

  /**
   * Checks the properties that a user gave to a job. A name under {@code tutti.} must be known,
   * unless it starts with {@code tutti.NAME.} for a transport that does not come with Tutti.
   */
  public static void check(Map<String, String> properties, List<String> transports) {
    for (Map.Entry<String, String> property : properties.entrySet()) {
      String name = property.getKey();
      if (name.equals("tutti.check") && !transports.contains("sim")) {
        throw new IllegalArgumentException(
            "the setting 'tutti.check' needs transport sim" + Spelling.suggest("tutti.checked"));
      }
      if (name.startsWith("tutti.profile") && transports.equals(List.of("sim"))) {
        throw new IllegalArgumentException(
            "a profile needs real processes; on sim, --network predicts the time and --trace draws it");
      }
      if (!isForAnother(name, transports)
          && !checkIfNear(name, property.getValue())
          && name.startsWith(PREFIX)) {
        throw new IllegalArgumentException(
            "unknown setting '%s'; the settings are: %s"
                .formatted(name, String.join(", ", names())));
      }
    }
  }

  /** Checks this JVM's properties. A build tool may add any, so a name far from all is let by. */
  public static void checkSystemProperties() {
    Properties properties = System.getProperties();
    List<String> transport = List.of(properties.getProperty("tutti.transport", ""));
    for (String name : properties.stringPropertyNames()) {
      if (!isForAnother(name, transport)) {
        checkIfNear(name, properties.getProperty(name, ""));
      }
    }
  }

  /** Reads a setting that is one of some words. No text gives its default. */
  public static String word(String name, @Nullable String text) {
    if (FORMS.get(name) instanceof SettingForm.WordsOrNames form) {
      return text == null ? form.words().allowed().getFirst() : form.read(name, text);
    }
    if (!(FORMS.get(name) instanceof Words words)) {
      throw new IllegalArgumentException(name + " is not a setting that takes a word");
    }
    return text == null ? words.allowed().getFirst() : words.read(name, text);
  }

  /** Reads a setting that is on or off. No text gives off. */
  public static boolean isOn(String name, @Nullable String text) {
    return word(name, text).equals("true");
  }

  /** Reads a setting that is a count, or a size in bytes. */
  public static OptionalLong number(String name, @Nullable String text) {
    SettingForm form = FORMS.get(name);
    if (!(form instanceof Size || form instanceof Whole)) {
      throw new IllegalArgumentException(name + " is not a setting that takes a number");
    }
    return text == null
        ? OptionalLong.empty()
        : OptionalLong.of(Long.parseLong(form.read(name, text)));
  }

  /** Returns whether the name is known, and throws if it only nearly is. */
  private static boolean checkIfNear(String name, String text) {
    SettingForm form = FORMS.get(name);
    if (form != null) {
      var _ = form.read(name, text);
      return true;
    }
    for (String prefix : INTERNAL) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    Optional<String> meant = meantBy(name.toLowerCase(Locale.ROOT).replace('_', '.'));
    if (meant.isPresent()) {
      throw new IllegalArgumentException(
          "unknown setting '" + name + "'" + Spelling.suggest(meant.get()));
    }
    return false;
  }

  private static Optional<String> meantBy(String name) {
    int dot = name.indexOf('.');
    String rest = name.substring(dot + 1);
    if (!name.startsWith(PREFIX)) {
      return dot > 0
              && FORMS.containsKey(PREFIX + rest)
              && Spelling.slips(name.substring(0, dot), ROOT) == 1
          ? Optional.of(PREFIX + rest)
          : Optional.empty();
    }
    String last = name.substring(name.lastIndexOf('.'));
    return Spelling.nearest(name, names())
        .or(() -> names().stream().filter(known -> known.endsWith(last)).findFirst());
  }

  private static boolean isForAnother(String name, List<String> transports) {
    if (!name.startsWith(PREFIX) || FORMS.containsKey(name)) {
      return false;
    }
    for (String transport : transports) {
      String section = PREFIX + transport + ".";
      if (name.startsWith(section)
          && !List.of("sim", "shm", "chronicle", "mpi").contains(transport)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> names() {
    return FORMS.keySet().stream().sorted().toList();
  }
}
