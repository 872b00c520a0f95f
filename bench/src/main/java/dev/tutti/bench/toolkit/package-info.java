/** The toolkit against what one process does with the same work. */
package dev.tutti.bench.toolkit;
