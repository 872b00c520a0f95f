/** Makes a rank's calls for real, and writes them to its journal. */
package dev.tutti.diagnostics.recording;
