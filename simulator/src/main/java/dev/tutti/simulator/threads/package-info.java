/** Runs the ranks' threads, one at a time. */
package dev.tutti.simulator.threads;
