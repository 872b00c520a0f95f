package dev.tutti.engine.call;

import org.jspecify.annotations.Nullable;

/**
 * The method that the program called, where that is written on Tutti's calls.
 *
 * @param standsForCall whether it is another name for the call, and not a method that makes several
 */
public record CallName(String method, boolean standsForCall) {
  /** Puts the name, if there is one, into the text of a call. */
  public static String describe(String call, @Nullable CallName name) {
    if (name == null) {
      return call;
    }
    int arguments = call.indexOf('(');
    return name.standsForCall
        ? name.method + (arguments < 0 ? "" : call.substring(arguments))
        : call + " in " + name.method;
  }
}
