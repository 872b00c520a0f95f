/** The options that several commands share, and the jobs that they describe. */
package dev.tutti.cli.options;
