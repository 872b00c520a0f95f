/** The algorithms that treat all ranks alike, wherever they run. */
package dev.tutti.engine.algorithm.flat;
