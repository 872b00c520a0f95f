/** Reductions of very long spans, with a chosen chunk size and progress reports. */
package dev.tutti.huge;
