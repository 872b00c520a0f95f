/** What went wrong in a run, and where in the program. */
package dev.tutti.simulator.outcome;
