/** Chooses the algorithm of a collective, and runs it chunk by chunk. */
package dev.tutti.engine.algorithm;
