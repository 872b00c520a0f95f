/** The memory from {@code Communicator.allocate}, which the ranks of a job map from one another. */
package dev.tutti.sharedmemory.heap;
