/** Puts each call in the terms of the journal, and passes it to a recorder or a replayer. */
package dev.tutti.diagnostics.intercept;
