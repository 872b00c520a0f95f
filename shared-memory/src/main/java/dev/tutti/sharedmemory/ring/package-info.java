/** The channels of transport {@code shm}: mapped rings with one writer and one reader. */
package dev.tutti.sharedmemory.ring;
