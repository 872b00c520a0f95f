/** Sums and dot products that are rounded once, and so do not depend on how the data is split. */
package dev.tutti.exact;
