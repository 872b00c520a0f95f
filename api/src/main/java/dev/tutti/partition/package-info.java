/** Which rank holds which item: partitions of an index range, and stripes of a coordinate. */
package dev.tutti.partition;
