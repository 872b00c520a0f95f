/** A program's buffers, as the spans that Tutti's calls take. */
package dev.tutti.compat.buffer;
