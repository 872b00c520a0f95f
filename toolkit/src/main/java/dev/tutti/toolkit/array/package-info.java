/** N-dimensional arrays that are split over a grid of ranks. */
package dev.tutti.toolkit.array;
