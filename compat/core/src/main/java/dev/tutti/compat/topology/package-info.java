/** Grids and graphs of ranks, and the collectives between neighbours. */
package dev.tutti.compat.topology;
