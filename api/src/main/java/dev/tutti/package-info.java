/**
 * Message passing for the JVM. Start at {@link dev.tutti.Tutti} and {@link dev.tutti.Communicator}.
 */
package dev.tutti;
