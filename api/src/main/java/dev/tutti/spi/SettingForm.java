package dev.tutti.spi;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** What a setting's value looks like. */
sealed interface SettingForm {
  SettingForm TEXT = new Text();
  SettingForm SWITCH = words("false", "true");

  /**
   * The value in its one spelling: a word of the list, or plain digits.
   *
   * @throws IllegalArgumentException if the text is no such value
   */
  String read(String name, String text);

  /** One of some words, of which the first is the default. */
  static SettingForm words(String... allowed) {
    return new Words(List.of(allowed));
  }

  record Text() implements SettingForm {
    @Override
    public String read(String name, String text) {
      return text;
    }
  }

  record Size(long least) implements SettingForm {
    @Override
    public String read(String name, String text) {
      return Long.toString(ByteSize.parse(name, text, least));
    }
  }

  record Whole(long least, long most) implements SettingForm {
    @Override
    public String read(String name, String text) {
      if (text.strip().matches("[-+]?(\\d+|\\d{1,3}([_,]\\d{3})+)")) {
        BigInteger number = new BigInteger(text.strip().replaceAll("[_,]", ""));
        if (number.bitLength() < Long.SIZE
            && number.longValue() >= least
            && number.longValue() <= most) {
          return number.toString();
        }
      }
      String range = least == Long.MIN_VALUE ? "" : " from " + least + " to " + most;
      throw new IllegalArgumentException(name + ": '" + text + "' is not a whole number" + range);
    }
  }

  /**
   * A list with commas, of some words and of names with a hyphen, which the setting's reader
   * checks.
   */
  record WordsOrNames(Words words) implements SettingForm {
    @Override
    public String read(String name, String text) {
      StringJoiner all = new StringJoiner(",");
      for (String part : text.split(",", -1)) {
        String plain = part.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        all.add(plain.contains("-") ? plain : words.read(name, part));
      }
      return all.toString();
    }
  }

  record Words(List<String> allowed) implements SettingForm {
    // A bare -Dname has the empty value.
    private static final List<List<String>> SYNONYMS =
        List.of(List.of("true", "on", "yes", "1", ""), List.of("false", "off", "no", "0"));

    @Override
    public String read(String name, String text) {
      Optional<String> word = Spelling.match(text, allowed);
      if (word.isPresent()) {
        return word.get();
      }
      return SYNONYMS.stream()
          .filter(synonyms -> Spelling.match(text, synonyms).isPresent())
          .flatMap(List::stream)
          .filter(allowed::contains)
          .findFirst()
          .orElseThrow(() ->
              new IllegalArgumentException(
                  "%s: '%s' is not one of %s%s"
                      .formatted(name, text, allowed, Spelling.hint(text, allowed))));
    }
  }
}
