/** How a rank waits for its peers, and how they wake it. */
package dev.tutti.sharedmemory.wait;
