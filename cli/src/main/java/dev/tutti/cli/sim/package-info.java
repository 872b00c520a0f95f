/** Launches transport {@code sim}: one JVM that runs all ranks. */
package dev.tutti.cli.sim;
