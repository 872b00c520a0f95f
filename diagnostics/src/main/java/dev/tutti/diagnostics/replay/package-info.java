/** Answers a rank's calls from its journal, in a process of its own. */
package dev.tutti.diagnostics.replay;
