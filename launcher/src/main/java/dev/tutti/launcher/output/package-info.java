/** The standard streams of a job. */
package dev.tutti.launcher.output;
