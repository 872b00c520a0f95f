/** Runs lists of steps, for collectives and for libraries' routines. */
package dev.tutti.engine.schedule;
