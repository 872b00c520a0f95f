package dev.tutti.cli.options;

import dev.tutti.spi.Spelling;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of every option that is an enum the way people type it. */
public final class EnumFlags {
  private EnumFlags() {}

  public static void register(CommandLine tutti) {
    for (CommandLine command : tutti.getSubcommands().values()) {
      for (ArgSpec argument : command.getCommandSpec().args()) {
        for (Class<?> type : argument.auxiliaryTypes()) {
          if (type.isEnum()) {
            register(command, type);
          }
        }
      }
    }
  }

  private static <E> void register(CommandLine command, Class<E> type) {
    command.registerConverter(type, text -> read(text, type));
  }

  private static <E> E read(String text, Class<E> type) {
    Map<String, E> values = new LinkedHashMap<>();
    for (E value : type.getEnumConstants()) {
      values.put(value.toString().toLowerCase(Locale.ROOT), value);
    }
    return Spelling.match(text, values.keySet())
        .map(word -> Objects.requireNonNull(values.get(word)))
        .orElseThrow(() ->
            new TypeConversionException(
                "'%s' is not one of %s%s"
                    .formatted(text, values.keySet(), Spelling.hint(text, values.keySet()))));
  }
}
