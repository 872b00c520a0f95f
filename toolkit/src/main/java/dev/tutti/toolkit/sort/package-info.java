/** Sorting data that is spread over the ranks. */
package dev.tutti.toolkit.sort;
