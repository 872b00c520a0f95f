package dev.tutti.engine.call;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The method that the program called, where that is written on Tutti's calls.
 *
 * @param standsForCall whether it is another name for the call, and not a method that makes several
 */
public record CallName(String method, boolean standsForCall) {
  private static final Pattern ROOT = Pattern.compile("root \\d+");

  /** Puts the name, if there is one, into the text of a call. */
  public static String describe(String call, @Nullable CallName name) {
    if (name == null) {
      return call;
    }
    int start = call.indexOf('(');
    String arguments = start < 0 ? "" : call.substring(start);
    if (name.standsForCall || start < 0 || call.startsWith("send") || call.startsWith("receive")) {
      return name.method + arguments;
    }
    // The other arguments of a collective's parts are none that the program gave.
    Matcher root = ROOT.matcher(arguments);
    return name.method + "(" + (root.find() ? root.group() : "") + ")";
  }
}
