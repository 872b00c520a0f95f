/** Saving a job's state, and going on from it after a failure or a stop. */
package dev.tutti.toolkit.checkpoint;
