package dev.tutti.toolkit.sort;

import dev.tutti.Span;

/**
 * A rank's part of the output of {@link Sort#rows}, in new host memory.
 *
 * @param keys in ascending order
 * @param rows one after another, in the order of the keys
 */
public record SortedRows(Span keys, Span rows) {}
