/** Finds or compiles the program that a job runs. */
package dev.tutti.launcher.program;
