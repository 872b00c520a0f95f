/** Checks the arguments of a collective, and runs its algorithm. */
package dev.tutti.engine.collective;
