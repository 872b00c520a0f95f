/** Starts, signals and ends the processes of a job. */
package dev.tutti.launcher.process;
