/** Ranks arranged in a grid, messages to their neighbours, and halo exchanges. */
package dev.tutti.grid;
