/** Measures where each rank's time goes, and reports it at the end of the job. */
package dev.tutti.diagnostics.profile;
